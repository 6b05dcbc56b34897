#pragma once

#include <alcove/core/diagnostics.hpp>

#include <QWidget>
#include <functional>

namespace alcove::editor::ui {

/// Bars above the pages, for what must not be missed but need not stop the user.
class Notices : public QWidget {
public:
    struct Answer {
        QString label;
        std::function<void()> run;
    };

    Notices();

    /// Replaces any of the same key. It stays until it is answered, closed or withdrawn.
    void post(const QString& key, Severity severity, const QString& text, const std::vector<Answer>& answers = {});
    void withdraw(const QString& key);
    [[nodiscard]] bool has(const QString& key) const { return findChild<QWidget*>(key) != nullptr; }
};

[[nodiscard]] QColor colorOf(Severity severity);
[[nodiscard]] QIcon iconOf(Severity severity);

}  // namespace alcove::editor::ui
