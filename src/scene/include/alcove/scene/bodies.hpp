#pragma once

// The components that make an entity solid, move it, and let someone look through it.

#include <alcove/core/keys.hpp>
#include <alcove/scene/transform.hpp>

namespace alcove::scene {

enum class ColliderType : std::int32_t { Sphere, Box, Capsule };

inline const EnumType& describe(ColliderType) {
    static const EnumType type =
        EnumType::counted("ColliderType", "The shape of a collider.", {"Sphere", "Box", "Capsule"});
    return type;
}

struct Collider {
    static constexpr About about{.name = "Collider",
                                 .number = 6,
                                 .help = "A shape that blocks bodies, or a trigger that detects them.",
                                 .icon = "collider"};

    ColliderType type = ColliderType::Sphere;
    bool isActive = true;
    bool isTrigger = false;
    Vec3 scale{1};
    Vec3 offset{0};
    float stepSize = 0;
    float maxSlope = 45;

    static Fields fields() {
        using T = Collider;
        return {
            field("type", &T::type, "The collider's shape. It does not rotate with the entity.").storedAs("shape"),
            field("isActive", &T::isActive,
                  "Whether it collides. While it is off, it ignores walls, floors, bodies, triggers and rays."),
            field("isTrigger", &T::isTrigger,
                  "Makes it a trigger. Things pass through it, and scripts get the `OnTrigger` callbacks."),
            field("scale", &T::scale,
                  "The shape's size, in map units. For a sphere, x is the radius. For a box, it is the full size. For "
                  "a capsule, x is the radius and y is the height."),
            field("offset", &T::offset,
                  "The offset of the shape's bottom from the entity's position. It rotates with the entity."),
            field("stepSize", &T::stepSize, "The tallest step that it can walk up or down, in map units.").unbounded(),
            field("maxSlope", &T::maxSlope, "The steepest ground that it can stand on, in degrees from 0 to 90.")
                .then<&T::limitSlope>(),
        };
    }

    void limitSlope() { maxSlope = glm::clamp(maxSlope, 0.0F, 90.0F); }
};

struct Rigidbody {
    static constexpr About about{
        .name = "Rigidbody",
        .number = 7,
        .help = "Lets physics move an entity. Only the entity's first Rigidbody has an effect."};

    Vec3 velocity{0};
    bool isStatic = false;
    bool isGrounded = false;
    float mass = 1;
    float gravityScale = 9.8F;
    float friction = 1;

    static Fields fields() {
        using T = Rigidbody;
        return {
            field("velocity", &T::velocity,
                  "The velocity, in units per second. Physics removes any part of it that runs into a wall."),
            field("isStatic", &T::isStatic, "Fixes the body in place, so that it never moves and cannot be pushed."),
            field("mass", &T::mass,
                  "The body's mass. Pushes and impulses move a heavier body less. 0 or less counts as 1.")
                .unbounded(),
            field("gravityScale", &T::gravityScale, "Multiplies the level's gravity."),
            field("friction", &T::friction, "How quickly horizontal motion slows down, in units per second squared."),
            field("isGrounded", &T::isGrounded,
                  "Whether the body is standing on something. Physics updates it in every frame.")
                .transient(),
        };
    }

    [[nodiscard]] float usableMass() const { return mass > 0 ? mass : 1; }
};

struct PlayerController {
    static constexpr About about{
        .name = "PlayerController",
        .number = 4,
        .help = "First-person movement by keyboard, mouse and gamepad. The entity also needs a Rigidbody and a Camera.",
        .exclusive = true,
        .icon = "player"};

    bool isActive = false;
    bool noClip = false;
    bool allowNoClipKey = false;
    float speed = 46;
    float runningSpeed = 90;
    float jumpPower = 100;
    float jumpBuffer = 0.1F;
    float eyeHeight = 12;
    float acceleration = 80;
    float deceleration = 60;
    float airControl = 0.3F;
    float sensitivityX = 0.5F;
    float sensitivityY = 0.5F;
    float stickSpeed = 180;
    float minPitch = -89;
    float maxPitch = 89;
    float friction = 0.8F;
    float currentSpeed = 0;
    Key forwardKey = Key::W;
    Key backKey = Key::S;
    Key leftKey = Key::A;
    Key rightKey = Key::D;
    Key jumpKey = Key::Space;
    Key runKey = Key::LShift;
    Key useKey = Key::E;
    Key jumpButton = Key::GamepadA;
    Key runButton = Key::GamepadLeftStick;
    Key useButton = Key::GamepadX;
    float useDistance = 24;

    static Fields fields() {
        using T = PlayerController;
        return {
            field("isActive", &T::isActive,
                  "Whether the player controls this entity. Turning it on turns the player's other controllers off."),
            field("speed", &T::speed, "The walking speed, in units per second."),
            field("runningSpeed", &T::runningSpeed,
                  "The speed while the run key and the forward key are held, in units per second."),
            field("jumpPower", &T::jumpPower, "The upward speed at the start of a jump, in units per second."),
            field("jumpBuffer", &T::jumpBuffer,
                  "A jump that is pressed in the air still happens if the player lands within this many seconds."),
            field("eyeHeight", &T::eyeHeight,
                  "The camera's height above the feet, in map units. It does not resize the collider."),
            field("acceleration", &T::acceleration,
                  "How quickly the player speeds up while a direction is held, in units per second squared.")
                .unbounded(),
            field("deceleration", &T::deceleration,
                  "How quickly the player slows down while no direction is held, in units per second squared.")
                .unbounded(),
            field("airControl", &T::airControl,
                  "Multiplies `acceleration` and `deceleration` while the player is in the air."),
            field("sensitivityX", &T::sensitivityX,
                  "The horizontal mouse sensitivity, in degrees per mouse count. 0 also stops the gamepad from turning "
                  "the view."),
            field("sensitivityY", &T::sensitivityY,
                  "The vertical mouse sensitivity, in degrees per mouse count. 0 also stops the gamepad from tilting "
                  "the view."),
            field("stickSpeed", &T::stickSpeed,
                  "How fast the view turns with the right stick pushed all the way, in degrees per second."),
            field("minPitch", &T::minPitch, "How far down it can look, in degrees."),
            field("maxPitch", &T::maxPitch, "How far up it can look, in degrees."),
            field("noClip", &T::noClip,
                  "Lets the player pass through walls, by keeping the entity's first collider turned off."),
            field("allowNoClipKey", &T::allowNoClipKey, "Lets the V key toggle `noClip`, for debugging."),
            field("forwardKey", &T::forwardKey, "The key for walking forward."),
            field("backKey", &T::backKey, "The key for walking backward."),
            field("leftKey", &T::leftKey, "The key for strafing left."),
            field("rightKey", &T::rightKey, "The key for strafing right."),
            field("jumpKey", &T::jumpKey, "The key for jumping."),
            field("runKey", &T::runKey, "The key to hold for running."),
            field("useKey", &T::useKey, "The key for using things. It calls `OnUse` on what the player is looking at."),
            field("jumpButton", &T::jumpButton, "A second key or button for jumping, usually on the gamepad."),
            field("runButton", &T::runButton, "A second key or button for running, usually on the gamepad."),
            field("useButton", &T::useButton, "A second key or button for using things, usually on the gamepad."),
            field("useDistance", &T::useDistance, "How far from the eye the player can use things, in map units.")
                .within(0),
            field("friction", &T::friction,
                  "It has no effect, and exists only because older scripts set it. Use `deceleration` instead.")
                .transient(),
            field("currentSpeed", &T::currentSpeed, "`speed` or `runningSpeed`, whichever applied last.").readOnly(),
        };
    }
};

struct Camera {
    static constexpr About about{
        .name = "Camera",
        .number = 5,
        .help =
            "A view of the level. It is aimed by its own yaw, pitch and roll, and ignores the Transform's rotation.",
        .exclusive = true,
        .icon = "camera"};

    bool isActive = false;
    bool smoothStepping = true;
    float yaw = 0;
    float pitch = 0;
    float roll = 0;
    float fov = 90;
    float aspectRatio = 1.75F;
    float nearPlane = 0.1F;
    float farPlane = 10000;
    float smoothingStrength = 4.8F;
    float stepLag = 0;
    float shakeStrength = 0;
    float shakeSeconds = 0;

    static Fields fields() {
        using T = Camera;
        return {
            field(
                "isActive", &T::isActive,
                "Whether the level is drawn through this camera. Turning it on turns the player's other cameras off."),
            field("yaw", &T::yaw,
                  "The horizontal angle, in degrees. 0 looks along +Z and 90 along +X, so a larger yaw turns left."),
            field("pitch", &T::pitch, "The vertical angle, in degrees. A positive pitch looks up."),
            field("roll", &T::roll, "The sideways tilt, in degrees. A positive roll leans to the right."),
            field("fov", &T::fov, "The vertical field of view, in degrees."),
            field("aspectRatio", &T::aspectRatio,
                  "The view's width divided by its height. The active camera's is set from the window in every frame.")
                .transient(),
            field("nearPlane", &T::nearPlane, "The near clipping distance, in map units. Nothing nearer is drawn."),
            field("farPlane", &T::farPlane, "The far clipping distance, in map units. Nothing further is drawn.")
                .unbounded(),
            field("smoothStepping", &T::smoothStepping, "Whether the view moves smoothly up and down steps."),
            field("smoothingStrength", &T::smoothingStrength,
                  "How quickly the view catches up after a step. Higher is faster."),
            field("stepLag", &T::stepLag, "How far the drawn view is above the eye.").internal(),
            field("shakeStrength", &T::shakeStrength, "The degrees by which the drawn view is jolted.").internal(),
            field("shakeSeconds", &T::shakeSeconds, "How long that takes to die away.").internal(),
        };
    }

    /// A stronger shake that is under way goes on instead, but a strength of 0 stops it.
    void shake(float strength, float seconds) {
        if (strength > 0 && (strength < shakeStrength || seconds == 0)) return;
        shakeStrength = strength;
        shakeSeconds = strength > 0 ? seconds : 0;
    }
    void calmShake(float dt) {
        if (shakeSeconds == 0) return;
        // The margin lets a whole number of frames finish it, whatever the rounding.
        const float left = shakeSeconds - dt > 1e-4F ? shakeSeconds - dt : 0;
        shakeStrength *= left / shakeSeconds;
        shakeSeconds = left;
    }
};

}  // namespace alcove::scene
