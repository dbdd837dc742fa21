#include "agent/record/run_folder.h"

#include <fmt/chrono.h>

#include <cctype>
#include <fstream>

#include "base/error.h"
#include "base/text.h"

namespace browser_agent {
namespace {

std::string folder_name(const std::string& run_name) {
    std::string label = run_name.substr(0, 40);
    std::ranges::replace_if(label, [](unsigned char c) { return std::isalnum(c) == 0; }, ' ');
    auto parts = split(label, " ");
    parts.insert(parts.begin(), fmt::format("{:%Y%m%d-%H%M%S}", fmt::localtime(std::time(nullptr))));
    parts.push_back(random_hex(6));
    return join(parts, "-");
}

}  // namespace

RunFolder::RunFolder(const Options& options, Log log, const RunResult* earlier)
    : log_(std::move(log)),
      path_(earlier != nullptr ? earlier->run_dir
                               : (fs::absolute(options.output_dir) / folder_name(options.name)).lexically_normal()) {
    if (!options.events.empty()) event_files_.emplace_back(options.events, Durability::Cached);
    if (earlier == nullptr) {
        make();
    } else {
        started_ -= earlier->duration;
        reopen();
    }
}

void RunFolder::make() {
    try {
        make_untracked_directory(path_.parent_path());
        make_private_directory(path_);
        // The lock tells `resume` that the run is still going.
        std::ignore = event_files_.emplace_back(path_ / "events.jsonl", Durability::Cached).try_lock();
    } catch (const Error& error) {
        throw Error(error.code(), "{} Name another folder for runs with --output-dir.", error.what());
    }
}

void RunFolder::reopen() {
    const LineFile& events = event_files_.emplace_back(path_ / "events.jsonl", Durability::Cached);
    // A kill can tear the last line.
    if (std::ifstream(events.path()).seekg(-1, std::ios::end).get() != '\n') events.append("\n", Durability::Cached);
    // They would pass for the end of this part, if that is killed.
    std::error_code absent;
    for (const char* name : {"result.json", "final.png"}) fs::remove(path_ / name, absent);
}

fs::path RunFolder::save(std::string_view stem, const Picture& picture) {
    const fs::path file = path_ / fmt::format("{}.{}", stem, picture.format == PictureFormat::Png ? "png" : "jpg");
    return try_to([&] { write_atomically(file, picture.bytes, Readers::Anyone, Durability::Cached); }) ? file
                                                                                                       : fs::path();
}

void RunFolder::record(const RunEvent& event) {
    // The result first, for whoever reads it on seeing the last event.
    if (const auto* ended = std::get_if<RunEnded>(&event)) {
        try_to([&] { write_atomically(path_ / "result.json", to_text(ended->run, 2) + '\n'); });
    }
    Json json = event_json(event, elapsed_since(started_));
    json["run"] = path_.filename();  // Runs can share the `events` file.
    const std::string line = to_text(json);
    for (const LineFile& file : event_files_) try_to([&] { file.append(line + '\n', Durability::Cached); });
}

bool RunFolder::try_to(const std::function<void()>& write) {
    try {
        write();
        return true;
    } catch (const Error& error) {
        if (!std::exchange(has_warned_, true))
            log_.warn("{} The run goes on, but its folder will be incomplete.", error.what());
        return false;
    }
}

}  // namespace browser_agent
