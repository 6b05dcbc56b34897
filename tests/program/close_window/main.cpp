// usage: close_window ID. Does what a window manager does when the close button is clicked.

#include <X11/Xlib.h>

#include <string>

int main(int count, char** arguments) {
    Display* display = XOpenDisplay(nullptr);
    if (!display || count != 2) return 2;
    XEvent event{.xclient = {.type = ClientMessage,
                             .window = std::stoul(arguments[1]),
                             .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                             .format = 32}};
    event.xclient.data.l[0] = static_cast<long>(XInternAtom(display, "WM_DELETE_WINDOW", False));
    XSendEvent(display, event.xclient.window, False, NoEventMask, &event);
    return XCloseDisplay(display);
}
