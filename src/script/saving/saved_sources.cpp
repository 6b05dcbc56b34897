#include "saved_sources.hpp"

#include "heap_format.hpp"
#include "state/function_text.hpp"

namespace alcove::script {

SavedSources::Source SavedSources::compileScript(const std::string& file, std::string_view text) {
    const auto known = programs_.compiled.find(file);
    if (known != programs_.compiled.end() && known->second && !known->second->fault &&
        programs_.textOf(*known->second) == text)
        return {.program = known->second, .needsChunk = true};
    Diagnostics saidBefore;
    const auto program = std::make_shared<Program>(programs_.compile(text, file, saidBefore));
    if (program->fault) refuseInput("a script in it does not compile: " + program->fault->text());
    return {.program = program};
}

SavedSources::Source& SavedSources::readSource(ByteReader& in) {
    const std::size_t number = in.below(sources_.size() + 1, "it refers to no script");
    if (number < sources_.size()) return sources_[number];
    const auto role = in.fixed<SourceRole>();
    const std::string name(in.text());
    const std::string_view text = in.text();
    requireThat(role <= SourceRole::Current && name.find('\0') == std::string::npos, "a script is of an unknown kind");

    Source& source = sources_.emplace_back();
    if (role == SourceRole::Loaded) {
        requireThat(luaL_loadbufferx(lua_, text.data(), text.size(), name.c_str(), "t") == LUA_OK,
                    "a text that was given to load does not compile");
        keepText(lua_, text, Dialect::Plain);
    } else {
        source = compileScript(name, text);
        source.isCurrent = role == SourceRole::Current;
        lua_rawgeti(lua_, LUA_REGISTRYINDEX, source.program->chunk);
    }
    source.functions = functionsIn(*clLvalue(raw::at(lua_, -1))->p);
    lua_pop(lua_, 1);
    return source;
}

std::shared_ptr<const Program> SavedSources::readProgram(ByteReader& in) {
    Source& source = readSource(in);
    requireThat(source.program != nullptr, "a script has no file");
    source.needsChunk = true;
    return source.program;
}

Proto& SavedSources::readFunction(ByteReader& in) {
    const Source& source = readSource(in);
    return *source.functions[in.below(source.functions.size(), "a function is not in its script")];
}

std::vector<std::string> SavedSources::finish() {
    std::vector<std::string> files;
    for (const Source& source : sources_) {
        if (source.isCurrent) {
            programs_.compiled[files.emplace_back(source.program->file)] = source.program;
        } else if (source.program && !source.needsChunk) {
            luaL_unref(lua_, LUA_REGISTRYINDEX, source.program->chunk);
        }
    }
    return files;
}

}  // namespace alcove::script
