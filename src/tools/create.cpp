#include <alcove/core/files.hpp>
#include <alcove/scene/json.hpp>
#include <alcove/scene/project.hpp>
#include <alcove/tools/project_tools.hpp>
#include <alcove/tools/testing.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace alcove {
std::span<const EmbeddedFile> templateFiles();
std::span<const EmbeddedFile> languageServerFiles();
}  // namespace alcove

namespace alcove::tools {
namespace {

namespace fs = std::filesystem;

std::string renamed(std::string_view projectFile, const std::string& name) {
    Diagnostics none;
    Value document = scene::parseJson(projectFile, "", none).value();
    std::ranges::find(document.items, "name", &Value::key)->text = name;
    return scene::formatJson(document);
}

}  // namespace

void requireFreeFolder(const std::string& folder) {
    std::error_code ignored;
    if (folder.empty()) throw InputError("the project's folder needs a name");
    if (fs::exists(folder, ignored) && !(fs::is_directory(folder, ignored) && fs::is_empty(folder, ignored))) {
        throw InputError(folder + ": it exists and is not an empty folder, so it is left as it is");
    }
}

void createProject(const std::string& folder, const std::string& templateName) {
    std::set<std::string_view> templates;
    for (const EmbeddedFile& file : templateFiles()) templates.insert(file.path.substr(0, file.path.find('/')));
    if (!templates.contains(templateName))
        throw InputError(
            fmt::format("there is no template '{}'; there is: {}", templateName, fmt::join(templates, ", ")));
    requireFreeFolder(folder);

    const std::string name = (fs::absolute(folder) / "").lexically_normal().parent_path().filename().string();
    for (const auto& [path, bytes] : templateFiles()) {
        if (!path.starts_with(templateName + "/")) continue;
        const std::string_view inside = path.substr(templateName.size() + 1);
        writeFile(fmt::format("{}/{}", folder, inside),
                  inside == scene::Project::fileName ? renamed(bytes, name) : std::string(bytes));
    }
    writeApi(folder);
}

void writeApi(const std::string& folder) {
    writeFile(folder + "/alcove-api/library/alcove.lua", formatStubs(testingApi()));
    writeFile(folder + "/alcove-api/plugin.lua", languageServerFiles().front().bytes);
    writeFile(folder + "/alcove-api/reference.md", formatReference(testingApi()));
}

}  // namespace alcove::tools
