#include "host.hpp"

#include <alcove/core/diagnostics.hpp>
#include <alcove/player/controls.hpp>
#include <alcove/player/gamepad.hpp>
#include <alcove/player/window.hpp>

#include <SDL.h>

#include <map>

#ifdef __SANITIZE_ADDRESS__
/// Keeps graphics drivers loaded, or the blocks that their globals hold would be reported as leaks.
extern "C" int dlclose(void* /*library*/) noexcept { return 0; }
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libdbus-1\n"                // SDL leaves it open on purpose, since other libraries may be using it.
           "leak:libwayland-client\n"        // Qt never frees the seven objects that it gets on connecting.
           "leak:vorbis_encode_setup_init";  // The encoder, which only tests use, loses a block for 5.1 channels.
}
#endif

namespace alcove::player {

using game::FrameInput;
using scene::CursorLockMode;

namespace {

/// The same shape, made small enough to leave room for a title bar.
glm::ivec2 fittedToDesktop(glm::ivec2 size) {
    SDL_Rect desktop;
    if (SDL_GetDisplayUsableBounds(0, &desktop) != 0 || (size.x <= desktop.w && size.y <= desktop.h)) return size;
    const Vec2 shares = Vec2(desktop.w, desktop.h) / Vec2(size);
    return Vec2(size) * std::min(shares.x, shares.y) * 0.9F;
}

void setIcon(SDL_Window* window, assets::Image icon) {
    SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormatFrom(icon.pixels.data(), icon.width, icon.height, 32,
                                                              4 * icon.width, SDL_PIXELFORMAT_RGBA32);
    SDL_SetWindowIcon(window, surface);
    SDL_FreeSurface(surface);
}

}  // namespace

struct Window::Parts {
    SDL_Window* window = nullptr;
    SDL_GLContext context = nullptr;
    struct Gamepad {
        SDL_GameController* device;
        std::size_t turn;  ///< From 0: the lowest that was free when it was plugged in.
    };
    std::map<SDL_JoystickID, Gamepad> gamepads;
    bool isCtrlFree = false;  ///< Whether Ctrl last went down while it was not the game's.
    Uint32 strayButtons = 0;  ///< Mouse buttons that were down when the focus went, as SDL still takes them to be.
    bool showsTimings = false;
    bool isClosing = false;

    Parts() = default;
    Parts(const Parts&) = delete;
    Parts& operator=(const Parts&) = delete;
    ~Parts() {
        if (context) SDL_GL_DeleteContext(context);
        if (window) SDL_DestroyWindow(window);
        SDL_Quit();
    }

    void open(const WindowOptions& options, bool isHidden) {
        const auto require = [](bool worked, const std::string& what) {
            if (!worked) throw InputError("cannot " + what + ": " + SDL_GetError());
        };
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
        SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");  // A is the lowest button on Nintendo's pads too.
        if (isHidden) host::needNoDisplay();
        require(SDL_Init(SDL_INIT_VIDEO) == 0,
                isHidden ? "draw without a window" : "open a window (--headless needs none)");
        // SDL falls back on a driver that shows nothing, which no player means.
        if (!isHidden && !SDL_GetHint(SDL_HINT_VIDEODRIVER) &&
            std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen") {
            throw InputError("cannot open a window: there is no display (--headless needs none)");
        }
        if (!isHidden) SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);

        host::chooseContext();
        const glm::ivec2 size = options.mayShrink ? fittedToDesktop(options.size) : options.size;
        const Uint32 flags =
            SDL_WINDOW_OPENGL | (isHidden ? SDL_WINDOW_HIDDEN : SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
        window = SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                                  flags);
        require(window != nullptr, "open a window");
        context = SDL_GL_CreateContext(window);
        require(context != nullptr, "start OpenGL 3.3");
        host::setVerticalSync(options.hasVerticalSync);
        if (!options.icon.pixels.empty()) setIcon(window, options.icon);
        if (options.isFullScreen) host::setFullScreen(window, true);
        SDL_StopTextInput();
    }

    void setCursor(const scene::CursorState& cursor) const {
        host::setCursorLocked(cursor.lockState == CursorLockMode::Locked);
        SDL_SetWindowMouseGrab(window, cursor.lockState == CursorLockMode::Confined ? SDL_TRUE : SDL_FALSE);
        SDL_ShowCursor(cursor.isShown() ? SDL_ENABLE : SDL_DISABLE);
    }

    void onKey(const SDL_KeyboardEvent& event, Controls& controls) {
        const SDL_Scancode code = event.keysym.scancode;
        if (event.repeat != 0 && code == SDL_SCANCODE_BACKSPACE) controls.type("\b");
        if (event.repeat != 0 || static_cast<std::size_t>(code) >= keyLimit) return;
        if (event.state == SDL_RELEASED) return controls.input.release(static_cast<Key>(code));
        if (code == SDL_SCANCODE_RETURN && (event.keysym.mod & KMOD_ALT) != 0)
            return host::setFullScreen(window, !host::isFullScreen(window));
        controls.pressKey(static_cast<Key>(code));
        // In play Ctrl may be the trigger, and still be held when a menu comes up.
        const bool mayQuit = controls.acceptsQuitKeys();
        if (event.keysym.sym == SDLK_LCTRL || event.keysym.sym == SDLK_RCTRL) isCtrlFree = mayQuit;
        isClosing |= event.keysym.sym == SDLK_q && (event.keysym.mod & KMOD_CTRL) != 0 && isCtrlFree && mayQuit;
        showsTimings ^= code == SDL_SCANCODE_F3;
    }

    void onMouseButton(const SDL_MouseButtonEvent& event, Controls& controls) {
        if (event.button > SDL_BUTTON_X2) return;
        const bool wasStray = (strayButtons & SDL_BUTTON(event.button)) != 0;
        strayButtons &= ~static_cast<Uint32>(SDL_BUTTON(event.button));
        const auto button = static_cast<game::MouseButton>(event.button);
        if (event.state == SDL_PRESSED) return controls.pressMouseButton(button);
        controls.input.release(button);
        if (wasStray && controls.isFocused()) controls.captureMouse();
    }

    void onFocus(bool isGained, Controls& controls) {
        controls.setFocused(isGained);
        if (!isGained) strayButtons = SDL_GetMouseState(nullptr, nullptr);
    }

    /// SDL drops the next press of a stray button, so the system is asked until that press is over.
    void readStrayButtons(Controls& controls) const {
        if (strayButtons == 0 || !controls.isFocused() || controls.isMouseFreed()) return;
        FrameInput& input = controls.input;
        const Uint32 down = SDL_GetGlobalMouseState(nullptr, nullptr);
        for (Uint8 number = SDL_BUTTON_LEFT; number <= SDL_BUTTON_X2; ++number) {
            const game::Button button = game::MouseButton{number};
            if ((strayButtons & SDL_BUTTON(number)) == 0) continue;
            if ((down & SDL_BUTTON(number)) == 0) {
                input.release(button);
            } else if (!input.held[button.number]) {
                input.press(button);
            }
        }
    }

    /// That of the player whose gamepad it is.
    FrameInput& inputOf(SDL_JoystickID id, Controls& controls) const {
        const auto pad = gamepads.find(id);
        return pad != gamepads.end() && pad->second.turn < controls.pads.size() ? controls.pads[pad->second.turn]
                                                                                : controls.input;
    }

    void addGamepad(int index) {
        std::size_t turn = 0;
        while (std::ranges::any_of(gamepads, [&](const auto& each) { return each.second.turn == turn; })) ++turn;
        if (SDL_GameController* device = SDL_GameControllerOpen(index))
            gamepads.emplace(SDL_JoystickGetDeviceInstanceID(index), Gamepad{device, turn});
    }

    void removeGamepad(SDL_JoystickID id, Controls& controls) {
        for (std::size_t button = game::Button::firstGamepad; button < game::Button::count; ++button)
            inputOf(id, controls).held[button] = false;
        if (const auto gone = gamepads.extract(id)) SDL_GameControllerClose(gone.mapped().device);
    }

    void onEvent(const SDL_Event& event, Controls& controls) {
        FrameInput& input = controls.input;
        switch (event.type) {
            case SDL_QUIT: isClosing = true; break;
            case SDL_WINDOWEVENT:
                if (event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) onFocus(true, controls);
                if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) onFocus(false, controls);
                break;
            case SDL_KEYDOWN:
            case SDL_KEYUP: onKey(event.key, controls); break;
            case SDL_TEXTINPUT: controls.type(event.text.text); break;
            case SDL_MOUSEBUTTONDOWN:
            case SDL_MOUSEBUTTONUP: onMouseButton(event.button, controls); break;
            case SDL_MOUSEMOTION: controls.moveMouse({event.motion.xrel, event.motion.yrel}); break;
            case SDL_MOUSEWHEEL:
                input.mouseScroll +=
                    event.wheel.preciseY * (event.wheel.direction == SDL_MOUSEWHEEL_FLIPPED ? -1.0F : 1.0F);
                break;
            case SDL_CONTROLLERBUTTONDOWN:
                inputOf(event.cbutton.which, controls).press(game::GamepadButton{event.cbutton.button});
                break;
            case SDL_CONTROLLERBUTTONUP:
                inputOf(event.cbutton.which, controls).release(game::GamepadButton{event.cbutton.button});
                break;
            case SDL_CONTROLLERDEVICEADDED: addGamepad(event.cdevice.which); break;
            case SDL_CONTROLLERDEVICEREMOVED: removeGamepad(event.cdevice.which, controls); break;
            default: break;
        }
    }

    void readAxes(Controls& controls) const {
        const auto rest = [](FrameInput& input) {
            input.hasGamepad = false;
            input.axes = {};
        };
        rest(controls.input);
        std::ranges::for_each(controls.pads, rest);
        for (const auto& [id, pad] : gamepads) addAxesOf(*pad.device, inputOf(id, controls));
    }
};

Window::Window(const WindowOptions& options) : parts_(std::make_unique<Parts>()) { parts_->open(options, false); }

Window::Window() : parts_(std::make_unique<Parts>()) { parts_->open({"Alcove", {16, 16}}, true); }

Window::~Window() = default;

bool Window::poll(Controls& controls) {
    FrameInput& input = controls.input;
    parts_->setCursor(controls.cursor());
    if (controls.wantsText != (SDL_IsTextInputActive() == SDL_TRUE))
        controls.wantsText ? SDL_StartTextInput() : SDL_StopTextInput();
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) parts_->onEvent(event, controls);
    parts_->readStrayButtons(controls);
    parts_->readAxes(controls);

    // On a dense display, the window's units are not its pixels.
    glm::ivec2 pixels;
    glm::ivec2 units;
    glm::ivec2 mouse;
    SDL_GL_GetDrawableSize(parts_->window, &pixels.x, &pixels.y);
    SDL_GetWindowSize(parts_->window, &units.x, &units.y);
    SDL_GetMouseState(&mouse.x, &mouse.y);
    input.windowSize = glm::max(pixels, 1);
    input.isFullScreen = host::isFullScreen(parts_->window);
    input.mousePosition = Vec2(mouse) * input.windowSize / Vec2(glm::max(units, 1));
    return !parts_->isClosing;
}

void Window::setFullScreen(bool isWanted) { host::setFullScreen(parts_->window, isWanted); }

void Window::swap() { SDL_GL_SwapWindow(parts_->window); }

bool Window::wantsTimings() const { return parts_->showsTimings; }

}  // namespace alcove::player
