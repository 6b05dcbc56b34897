-- Plays a sound for each stride. Goes on an entity that walks, such as the player or a monster.

public SoundAsset[] sounds = {} -- Each step plays one of these at random. With none, it plays a plain thud.
public range(1, 200) number stride = 22 -- The distance between steps, in units.
public range(0, 4) number gain = 0.5 -- The volume, where 1 is as recorded.
public range(0, 0.5) number pitchRange = 0.1 -- How much the pitch varies from step to step.
public number noisySpeed = 0 -- Monsters hear steps at this speed or faster. With 0 they never do.

local THUD = "Parts/Sounds/step.wav"

local lastPlace, walked = nil, 0

--- Plays one step now.
public function Step()
    local sound = #sounds > 0 and sounds[mathT.Random(1, #sounds)] or THUD
    Audio.PlayAt(sound, entity.transform.position, gain, 1 + mathT.RandomF(-pitchRange, pitchRange))
end

function Update()
    local place = entity.transform.position
    local distance = entity.transform:DistanceTo2D(lastPlace or place)
    lastPlace = place

    local isAirborne = entity.hasRigidbody and not entity.rigidbody.isGrounded
    local wasTeleported = distance > stride
    if isAirborne or wasTeleported then return end
    walked = walked + distance
    if walked < stride then return end
    walked = walked - stride
    Step()
    if noisySpeed > 0 and distance >= noisySpeed * GameTime.deltaTime then Game.NoiseAlert(entity) end
end
