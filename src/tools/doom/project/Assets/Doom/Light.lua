-- Goes on a sector whose light changes by itself.

-- "Blink", "Flicker", "Glow", "FastStrobe", "SlowStrobe", "FastStrobeInStep" or "SlowStrobeInStep".
public string effect = "Blink"

local lights = require("Doom.lib.lights")

function Start() lights.flash(sector, effect) end
