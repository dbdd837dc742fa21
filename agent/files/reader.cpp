#include "agent/files/reader.h"

#include "base/os/native.h"
#include "base/os/subprocess.h"

namespace browser_agent {
namespace {

constexpr Duration longest_reading = 120s;
constexpr std::size_t longest_answer = std::size_t{8} << 20;

// What it takes to find libraries and fonts.
Environment bare_environment(const Environment& environment) {
    Environment kept;
    for (const char* name : {"HOME", "LD_LIBRARY_PATH", "XDG_CACHE_HOME", "XDG_DATA_DIRS"}) {
        if (const auto value = environment.get(name)) kept.variables[name] = *value;
    }
    return kept;
}

}  // namespace

ReaderOutput run_reader(const std::string& job, const NamedPath& file, const std::string& argument,
                        const Environment& environment, const Progress& progress) {
    const fs::path reader = (own_executable().parent_path() / "../libexec/browser-agent-reader").lexically_normal();
    const std::string name = in_quotes(file.name);
    ReaderOutput output;
    try {
        output.folder = std::make_shared<ScratchDirectory>(environment.temporary_directory());
        output.path = output.folder->path() / "output";
        const Command command{{reader, job, fs::absolute(file.path), output.path, argument},
                              bare_environment(environment)};
        output.facts = parse_json(run_command(command, "", longest_answer, progress.within(longest_reading)).output)
                           .value_or(Json());
    } catch (const Error& error) {
        progress.check();
        if (error.code() == Code::Timeout)
            throw Error(Code::ResourceLimit, "{} takes more than {} s to read.", name, longest_reading / 1s);
        throw Error(Code::ToolFailed, "{} cannot be read. {}", name, error.what());
    }
    if (!output.facts.is_object())
        throw Error(Code::ToolFailed, "{} is damaged or too large: the reader stopped on it.", name);
    if (output.facts.contains("error")) {
        throw Error(flag_at(output.facts, "isLimit") ? Code::ResourceLimit : Code::ToolFailed, "{} {}", name,
                    text_at(output.facts, "error"));
    }
    return output;
}

}  // namespace browser_agent
