-- Checks that Test.Equal and Test.Near do not cover.
local expect = {}

function expect.mentions(text, ...)
    for _, part in ipairs({ ... }) do
        Test.Equal(text:find(part, 1, true) and part or text, part, "the message")
    end
end

-- The action raises a string that holds each of the parts.
function expect.raises(action, ...)
    local succeeded, message = pcall(action)
    Test.Equal(succeeded and "no error" or type(message), "string", "an error about " .. table.concat({ ... }, ", "))
    expect.mentions(message, ...)
end

function expect.refusesWrite(target, name, value)
    expect.raises(function() target[name] = value end, name)
end

-- Exactly one script error has come since the last look, and it holds each of the parts.
function expect.scriptError(...)
    local errors = Test.Errors()
    Test.Equal(#errors, 1, "errors about " .. table.concat({ ... }, ", ") .. ": " .. table.concat(errors, "; "))
    expect.mentions(errors[1], ...)
end

-- Exactly one line of the log since the last look holds the part.
function expect.loggedOnce(part)
    local lines, count = Test.Log(), 0
    for _, line in ipairs(lines) do
        if line:find(part, 1, true) then count = count + 1 end
    end
    Test.Equal(count, 1, "lines about " .. part .. " among: " .. table.concat(lines, "; "))
end

-- The lines printed since the last look, joined by spaces.
function expect.printed(text) Test.Equal(table.concat(Test.Output(), " "), text) end

local function isVector(value) return type(value) == "userdata" and tostring(value):find("^Vector") ~= nil end

-- Floats and vectors may differ by 0.001. An integer never passes for a float, nor a float for an integer.
function expect.same(actual, expected, note)
    if math.type(expected) == "float" or isVector(expected) then
        Test.Near(actual, expected, nil, note)
    else
        Test.Equal(actual, expected, note)
    end
    if type(expected) == "number" then Test.Equal(math.type(actual), math.type(expected), note) end
end

function expect.properties(target, expected)
    for name, value in pairs(expected) do expect.same(target[name], value, name) end
end

function expect.readOnly(target, expected)
    for name, value in pairs(expected) do expect.refusesWrite(target, name, value) end
    expect.properties(target, expected)
end

-- Each row is a property's value now, then another to write. No write shows in any other of the properties.
function expect.writable(target, rows)
    local current = {}
    for name, row in pairs(rows) do current[name] = row[1] end
    expect.properties(target, current)
    for name, row in pairs(rows) do
        expect.refusesWrite(target, name, {})
        target[name], current[name] = row[2], row[2]
        expect.properties(target, current)
    end
end

return expect
