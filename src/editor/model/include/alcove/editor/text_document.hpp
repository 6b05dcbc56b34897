#pragma once

#include <alcove/editor/document.hpp>

namespace alcove::editor {

/// A script, or any other file that is edited as text. Places in it are counted in bytes.
class TextDocument : public Document {
public:
    /// Reads the file, if `path` is not empty.
    TextDocument(Workspace& workspace, std::string path);

    [[nodiscard]] std::string text() const override { return text_; }
    void setText(const std::string& stepName, const std::string& text) override;
    /// Edits with the same `mergeKey` that follow one another are one step.
    void replace(std::size_t at, std::size_t size, std::string text, const std::string& mergeKey);

    /// Sent for each change, those of undo too, with the place, the size of what went, and what came.
    Signal<std::size_t, std::size_t, const std::string&> replaced;

private:
    void splice(std::size_t at, std::size_t size, std::string text);

    std::string text_;
};

}  // namespace alcove::editor
