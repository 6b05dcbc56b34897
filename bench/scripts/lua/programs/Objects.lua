-- Objects and methods: two sides of fighters, of three classes, with small value objects for places and blows.

---@param parent table?
local function Class(parent)
    local class = setmetatable({}, parent)
    class.__index = class
    return class
end

local Point = Class()

---@param x integer
---@param y integer
function Point.New(x, y) return setmetatable({ x = x, y = y }, Point) end

---@param a table
---@param b table
function Point.__sub(a, b) return Point.New(a.x - b.x, a.y - b.y) end

function Point:Steps() return math.abs(self.x) + math.abs(self.y) end

local Fighter = Class()

---@param number integer
function Fighter:New(number)
    local fighter = setmetatable({}, self)
    fighter.place = Point.New(number * 7 % 40, number * 13 % 40)
    fighter.health = 60 + number % 30
    fighter.cooldown = number % 3
    fighter.dealt = 0
    return fighter
end

function Fighter:IsAlive() return self.health > 0 end
function Fighter:Reach() return 2 + self.cooldown end
function Fighter:Blow() return { damage = 5 + self.health % 4, kind = "cut" } end

---@param blow table
function Fighter:Suffer(blow)
    self.health = self.health - blow.damage
    return blow.damage
end

---@param foe table
function Fighter:Act(foe)
    local gap = foe.place - self.place
    if gap:Steps() > self:Reach() then
        self.place.x = self.place.x + math.max(-1, math.min(1, gap.x))
        self.place.y = self.place.y + math.max(-1, math.min(1, gap.y))
    elseif self.cooldown > 0 then
        self.cooldown = self.cooldown - 1
    else
        self.dealt = self.dealt + foe:Suffer(self:Blow())
        self.cooldown = 2
    end
end

local Archer = Class(Fighter)

function Archer:Reach() return 12 + self.health // 20 end
function Archer:Blow() return { damage = 3 + self.dealt % 2, kind = "arrow" } end

local Knight = Class(Fighter)

---@param blow table
function Knight:Suffer(blow)
    if blow.kind == "arrow" then blow.damage = 1 end
    return Fighter.Suffer(self, blow)
end

local CLASSES = { Fighter, Archer, Knight }

---@param round integer
function Run(round)
    local fighters = {}
    for number = 1, 60 do fighters[number] = CLASSES[(number + round) % 3 + 1]:New(number + round) end
    for _ = 1, 50 do
        for number, fighter in ipairs(fighters) do
            local foe = fighters[#fighters + 1 - number]
            if fighter:IsAlive() and foe:IsAlive() then fighter:Act(foe) end
        end
    end
    local sum = 0
    for _, fighter in ipairs(fighters) do sum = sum + fighter.dealt * 3 + fighter.health end
    return sum
end
