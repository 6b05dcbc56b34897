local expect = require("expect")

local V2, V3, V4 = Vector2, Vector3, Vector4
local halfRoot = math.sqrt(0.5)

local function toFloat32(number) return (string.unpack("f", string.pack("f", number))) end

-- Each row is a function's name, its result, then its arguments.
local function expectResults(rows)
    for index, row in ipairs(rows) do
        expect.same(mathT[row[1]](table.unpack(row, 3)), row[2], row[1] .. " in row " .. index)
    end
end

Test.Case("the constants are rounded to 32 bits", function()
    for name, value in pairs({ Pi = math.pi, Tau = 2 * math.pi, HalfPi = math.pi / 2, E = math.exp(1),
        Sqrt2 = math.sqrt(2), Infinity = math.huge, NegativeInfinity = -math.huge }) do
        Test.Equal(mathT[name], toFloat32(value), name)
    end
    Test.Near(mathT.Epsilon, 1e-6, 1e-12)
    Test.Equal({ mathT.MaxInteger, mathT.MinInteger }, { math.maxinteger, math.mininteger })
end)

Test.Case("functions of numbers give the right value and the right kind of number", function()
    expectResults({
        { "Abs", 3, -3 }, { "Floor", -2, -1.5 }, { "Ceil", 2, 1.2 }, { "Min", 1, 3, 1, 2 }, { "Max", 3, 1, 3, 2 },
        { "Fmod", -1, -7, 3 }, { "Sqrt", 3.0, 9 }, { "Exp", 7.389, 2 }, { "Log", 3.0, 8, 2 }, { "Sin", 0.8415, 1 },
        { "Cos", 0.5403, 1 }, { "Tan", 1.5574, 1 }, { "Asin", 0.5236, 0.5 }, { "Acos", 1.0472, 0.5 },
        { "Atan", 0.7854, 1 }, { "Atan2", 2.3562, 1, -1 }, { "Sinh", 1.1752, 1 }, { "Cosh", 1.5431, 1 },
        { "Tanh", 0.7616, 1 }, { "Log10", 3.0, 1000 }, { "Log2", 5.0, 32 }, { "Pow", 8.0, 2, 3 },
        { "Hypot", 5.0, 3, 4 }, { "DegToRad", math.pi, 180 }, { "RadToDeg", 180.0, math.pi }, { "Sign", -1, -0.2 },
        { "Sign", 0, 0 / 0 }, { "Round", 3, 2.5 }, { "Round", -3, -2.5 }, { "Round", 1.26, 1.256, 2 },
        { "Round", 1e30, 1e30 }, { "Trunc", -2, -2.9 }, { "Frac", -0.25, -2.25 }, { "Mod", 2.0, -7, 3 },
        { "Snap", 15.0, 13, 5 }, { "Snap", 13.0, 13, 0 }, { "Approximately", false, 1, 1.001 },
        { "Approximately", true, 1, 1.5, 0.5 }, { "IsNaN", true, mathT.Mod(1, 0) }, { "IsNaN", false, math.huge },
        { "IsInfinite", true, -math.huge }, { "IsInfinite", false, 0 / 0 }, { "IsFinite", false, 0 / 0 },
        { "IsFinite", true, 1 },
    })
end)

Test.Case("ranges and angles are blended, limited and wrapped", function()
    expectResults({
        { "Clamp", 5.0, 9, 1, 5 }, { "Clamp01", 0.0, -2 }, { "Lerp", 30.0, 10, 20, 2 },
        { "LerpClamped", 20.0, 10, 20, 2 }, { "InverseLerp", 2.0, 10, 20, 30 }, { "InverseLerp", 0.0, 4, 4, 9 },
        { "Remap", 300.0, 4, 0, 2, 100, 200 }, { "Remap", 7.0, 4, 2, 2, 7, 9 }, { "SmoothStep", 15.0, 10, 42, 0.25 },
        { "MoveTowards", 3.0, 1, 9, 2 }, { "MoveTowards", 9.0, 8, 9, 2 }, { "MoveTowards", -1.0, 1, 9, -2 },
        { "Repeat", 3.0, -1, 4 }, { "Repeat", 0.0, 5, 0 }, { "PingPong", 3.0, 5, 4 }, { "Wrap", 11.0, 21, 10, 20 },
        { "DeltaAngle", 20.0, 350, 10 }, { "DeltaAngle", 180.0, 180, 0 }, { "NormalizeAngle", -90.0, 270 },
        { "LerpAngle", 370.0, 350, 10, 5 }, { "MoveTowardsAngle", 365.0, 350, 10, 15 },
        { "MoveTowardsAngle", 10.0, 350, 10, 25 },
    })
end)

Test.Case("SmoothDamp gives a value and a velocity, by default for the frame's time", function()
    local decay = 1 / (1 + 1 + 0.48 + 0.235)
    local expected = V2(10 - 20 * decay, 20 * decay)
    Test.Near(V2(mathT.SmoothDamp(0, 10, 0, 1, 0.5)), expected)
    Test.Equal({ mathT.SmoothDamp(1, 10, 3, 1, 0) }, { 1, 3 })
    Test.Equal({ mathT.SmoothDamp(9, 10, 900, 1, 0.5) }, { 10, 0 })
    Test.Load("Porch")
    Test.Step(1, 0.0625)
    Test.Near(V2(mathT.SmoothDamp(0, 10, 0, 0.125)), expected * V2(1, 8))
end)

Test.Case("random numbers keep to their ranges and follow the seed", function()
    mathT.RandomSeed(1)
    mathT.RandomFast()
    Test.Equal(mathT.Random(1000000), 270369)
    local below, between, flips = {}, {}, {}
    for _ = 1, 200 do
        below[mathT.Random(3)], between[mathT.Random(-1, 1)], flips[mathT.RandomBool()] = true, true, true
        Test.Near(mathT.RandomF(4, 6), 5, 1)
        Test.Near(mathT.RandomFast(), 0.5, 0.5)
        Test.Near(V2(mathT.RandomOnUnitCircle().length, mathT.RandomOnUnitSphere().length), V2(1, 1))
        Test.Near(V2(mathT.RandomInsideUnitCircle().length, mathT.RandomInsideUnitSphere().length), V2(), 1)
    end
    Test.Equal({ below, between }, { { [0] = true, true, true }, { [-1] = true, [0] = true, true } })
    Test.Equal(flips, { [true] = true, [false] = true })
    expectResults({ { "Random", 0, -4 }, { "Random", 7, 7, 2 }, { "RandomF", 7.0, 7, 2 } })
end)

for size, new in pairs({ [2] = V2, [3] = V3, [4] = V4 }) do
    local kind = "Vector" .. size
    local function vector(...) return new(table.unpack({ ... }, 1, size)) end

    Test.Case(kind .. " has arithmetic by component, as operators and in mathT", function()
        local a, b = vector(8, 6, 4, 2), vector(2, 3, 8, -1)
        Test.Equal({ a + b, a - b, a * b, a / b, 2 * a, a / 2, -a }, { vector(10, 9, 12, 1), vector(6, 3, -4, 3),
            vector(16, 18, 32, -2), vector(4, 2, 0.5, -2), vector(16, 12, 8, 4), vector(4, 3, 2, 1),
            vector(-8, -6, -4, -2) })
        expectResults({ { kind .. "Add", a + b, a, b }, { kind .. "Sub", a - b, a, b }, { kind .. "Mul", a * b, a, b },
            { kind .. "Scale", a * 3, a, 3 }, { kind .. "Lerp", vector(-4, 0, 12, -4), a, b, 2 } })
        Test.Equal({ a == vector(8, 6, 4, 2), a == b, a == Game }, { true, false, false })
        expect.raises(function() return a - 1 end, kind, "number")
        expect.raises(function() return a + 1 end, kind)
        expect.raises(function() return 1 / a end, kind)
        expect.raises(function() return new(1) end, kind)
    end)

    Test.Case(kind .. " holds 32-bit floats, and has a length", function()
        local written = new()
        Test.Equal(written.normalized, vector(0, 0, 0, 0))
        for index = 1, size do
            local axis = ("xyzw"):sub(index, index)
            written[axis] = index + 0.1
            Test.Equal(written[axis], toFloat32(index + 0.1))
        end
        Test.Equal(tostring(written), kind .. "(" .. table.concat({ 1.1, 2.1, 3.1, 4.1 }, ", ", 1, size) .. ")")
        expect.readOnly(vector(3, 4, 0, 0), { length = 5.0, lengthSquared = 25.0, normalized = vector(0.6, 0.8, 0, 0) })
    end)
end

for kind, vector in pairs({ Vector2 = V2, Vector3 = function(x, z) return V3(x, 0, z) end }) do
    Test.Case("mathT measures and steers a " .. kind, function()
        local a, b, zero = vector(3, 4), vector(6, 0), vector(0, 0)
        local rows = {
            { "Div", vector(2, 0), b, a }, { "Min", vector(3, 0), a, b }, { "Max", vector(6, 4), a, b },
            { "Negate", vector(-3, -4), a }, { "Length", 5.0, a }, { "LengthSquared", 25.0, a },
            { "Normalize", vector(0.6, 0.8), a }, { "Normalize", zero, zero }, { "Distance", 5.0, a, b },
            { "DistanceSquared", 25.0, a, b }, { "Dot", 18.0, a, b }, { "MoveTowards", vector(3.6, 3.2), a, b, 1 },
            { "MoveTowards", b, a, b, 9 }, { "Angle", 53.1301, a, b }, { "Angle", 0.0, a, zero },
            { "Reflect", vector(3, -4), a, vector(0, 1) }, { "Project", vector(3, 0), a, b },
            { "Project", zero, a, zero }, { "ClampLength", vector(1.5, 2), a, 2.5 }, { "ClampLength", a, a, 9 },
        }
        if kind == "Vector3" then rows[1] = { "Div", V3(2, 3, 4), V3(2, 6, 12), V3(1, 2, 3) } end
        for _, row in ipairs(rows) do row[1] = kind .. row[1] end
        expectResults(rows)
    end)
end

Test.Case("turns and products keep their handedness", function()
    local yaw, pitch = V4(0, halfRoot, 0, halfRoot), V4(halfRoot, 0, 0, halfRoot)
    expectResults({
        { "Vector2Cross", -2.0, V2(1, 2), V2(3, 4) }, { "Vector2SignedAngle", -90.0, V2(0, 1), V2(1, 0) },
        { "Vector2Rotate", V2(-2, 1), V2(1, 2), 90 }, { "Vector2FromAngle", V2(0, 1), 90 },
        { "Vector2ToAngle", 135.0, V2(-1, 1) }, { "Vector2Perpendicular", V2(-2, 1), V2(1, 2) },
        { "Vector3Cross", V3(0, 0, 1), V3(1, 0, 0), V3(0, 1, 0) },
        { "Vector3ProjectOnPlane", V3(1, 0, 3), V3(1, 2, 3), V3(0, 5, 0) }, { "QuaternionFromEuler", yaw, 0, 90, 0 },
        { "QuaternionFromEuler", V4(0.5, 0.5, -0.5, 0.5), 90, 90, 0 },
        { "QuaternionToEuler", V3(10, 20, 30), mathT.QuaternionFromEuler(10, 20, 30) },
        { "QuaternionAngleAxis", yaw, V3(0, 7, 0), 90 }, { "QuaternionAngleAxis", V4(0, 0, 0, 1), V3(), 90 },
        { "QuaternionMultiply", V4(0.5, 0.5, -0.5, 0.5), yaw, pitch },
        { "QuaternionRotate", V3(2, 0, 0), yaw * 3, V3(0, 0, 2) },
        { "QuaternionRotate", V3(1, 2, 3), V4(), V3(1, 2, 3) },
    })
end)
