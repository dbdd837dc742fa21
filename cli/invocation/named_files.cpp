#include "cli/invocation/named_files.h"

#include <unistd.h>

#include <algorithm>

#include "base/text.h"
#include "config/option_table.h"

namespace browser_agent {
namespace {

using enum FileKind;

void add_arguments(const Invocation& invocation, std::vector<NamedFile>& files) {
    const auto add = [&](const std::string& name, FileKind kind, bool is_output) {
        files.push_back({name, invocation.argument(name), kind, is_output});
    };
    const std::string jobs = invocation.argument("JOBS");
    files.push_back({"JOBS", jobs == "-" ? "/dev/stdin" : jobs});
    for (const char* name : {"FLOW", "--flow"}) add(name, Flow, false);
    add("--results", Results, true);
    add("--csv", Table, true);
    add("--save-flow", Flow, true);
    add("--screenshot", Picture, true);
    add("--output", Report, true);
    if (const std::string results = invocation.argument("--results"); !results.empty())
        files.push_back({"the pending file of --results", real_path(results).concat(".pending")});
}

void add_options(const Invocation& invocation, std::vector<NamedFile>& files) {
    const Options& options = invocation.options;
    const fs::path own_folder = invocation.environment.config_directory();
    files.insert(files.end(),
                 {{"--storage-state", options.storage_state, Login},
                  {"--save-storage-state", options.save_storage_state, Login, true},
                  {"--events", options.events, Events, true},
                  {"--config", invocation.config_file},
                  {"the configuration", own_folder / "config.json"},
                  {"--env-file", options.env_file},
                  {"the vault", options.vault_file.empty() ? own_folder / "vault.json" : fs::path(options.vault_file)},
                  {"--output-dir", options.output_dir},
                  {"--record-video", options.video.folder},
                  {"--user-data-dir", options.user_data_dir}});
    for (const std::string& path : options.files) files.push_back({"--file", path});
    for (const std::string& path : options.uploads) files.push_back({"--upload", path});
    for (const auto& group : option_table()) {
        for (const OptionSpec& option : group.options) {
            const auto given = invocation.settings.find(option.name);
            if (given == invocation.settings.end() || option.value.placeholder != "JSON|FILE") continue;
            // JSON that is given in place is the name of no output.
            if (const Json& value = given->second.value; value.is_string())
                files.push_back({"--" + option.flag(), trim(value.get_ref<const std::string&>())});
        }
    }
}

// Events may go to a pipe, a terminal or one of the program's own streams.
bool is_stream(const NamedFile& file) {
    std::error_code absent;
    return file.kind == Events && (fs::is_other(file.path, absent) || is_same_file(file.path, "/dev/stdout") ||
                                   is_same_file(file.path, "/dev/stderr"));
}

void require_own_path(const NamedFile& output, const NamedFile& other) {
    const bool is_its_update = output.kind == other.kind && !other.is_output;
    if (is_same_file(output.path, other.path)) {
        if (is_its_update) return;
        throw Error(Code::BadInput, "{} and {} are the same file, {}. Give each its own.", other.name, output.name,
                    output.path.string());
    }
    if (lies_in(real_path(other.path), real_path(output.path))) {
        throw Error(Code::BadInput, "{} names {} as a file, and {} needs it as a folder. Change one of them.",
                    output.name, output.path.string(), other.name);
    }
}

void make_place_for(const NamedFile& output) {
    const fs::path file = real_path(output.path);
    make_directories(file.parent_path());
    std::error_code absent;
    const bool is_appended_to = output.kind == Events && fs::exists(file, absent);
    if (access((is_appended_to ? file : file.parent_path()).c_str(), W_OK) != 0) throw cannot_write(output.path);
}

}  // namespace

void prepare_outputs(const Invocation& invocation, std::vector<NamedFile> files) {
    add_arguments(invocation, files);
    add_options(invocation, files);
    files.insert(files.end(), {{"stdout", "/dev/stdout"}, {"stderr", "/dev/stderr"}});
    std::erase_if(files, [](const NamedFile& file) { return file.path.empty() || is_stream(file); });
    std::error_code absent;
    for (const NamedFile& output : files) {
        if (!output.is_output) continue;
        for (const NamedFile& other : files) {
            if (&other != &output && !fs::is_directory(output.path, absent)) require_own_path(output, other);
        }
        require_kind(output.name, output.path, output.kind);
    }
    const fs::path runs = invocation.options.output_dir;
    for (const NamedFile& file : files) {
        // Made as a mere parent, it would get no .gitignore.
        if (!runs.empty() && file.path != runs && lies_in(real_path(file.path), real_path(runs)))
            make_untracked_directory(runs);
    }
    for (const NamedFile& output : files) {
        if (output.is_output) make_place_for(output);
    }
}

}  // namespace browser_agent
