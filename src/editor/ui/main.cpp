#include <alcove/core/diagnostics.hpp>
#include <alcove/core/system.hpp>
#include <alcove/editor/ui/application.hpp>

#include <cstdio>

int main(int argumentCount, char** arguments) {
    using namespace alcove::editor::ui;
    try {
        // Qt would abort.
        if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
            qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
            throw alcove::InputError("cannot open the editor: there is no display");

        const Application application(argumentCount, arguments);
        const QStringList words = Application::arguments();
        if (words.size() > 2 || words.value(1).startsWith('-'))
            throw alcove::InputError("usage: alcove edit [PROJECT]");
        if (words.size() == 2) {
            openProject(words[1]);
        } else {
            showStartPage();
        }
        return Application::exec();
    } catch (const alcove::InputError& error) {
        alcove::printLine(stderr, error.what());
        return 2;
    }
}
