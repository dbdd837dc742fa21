#include "cdp/downloads.h"

#include <fmt/format.h>

#include "base/files.h"
#include "base/text.h"

namespace browser_agent {
namespace {

// The site chooses the name, so it must not be a path, a hidden file or an option.
std::string safe_name(const std::string& suggested) {
    std::string name = printable(suggested);
    std::ranges::replace_if(name, [](char c) { return contains("/\\\n\t", {&c, 1}); }, '_');
    name.erase(0, name.find_first_not_of(".- "));
    const fs::path path = name.empty() ? "download" : name;
    return fmt::format("{}{}", prefix_of(path.stem().string(), 150), prefix_of(path.extension().string(), 30));
}

fs::path unused_path(const fs::path& folder, const fs::path& name) {
    fs::path path = folder / name;
    std::error_code ignored;
    for (int copy = 2; fs::exists(path, ignored); ++copy) {
        path = folder / fmt::format("{} ({}){}", name.stem().string(), copy, name.extension().string());
    }
    return path;
}

// The person keeps their file. A link costs no time, where the two folders allow one.
std::error_code copy_download(const fs::path& from, const fs::path& to) {
    std::error_code error;
    fs::create_directories(to.parent_path(), error);
    fs::create_hard_link(from, to, error);
    if (error) fs::copy_file(from, to, error);
    return error;
}

}  // namespace

Json Downloads::behavior() const {
    if (place_ != DownloadPlace::InOurFolder) return {{"behavior", "default"}, {"eventsEnabled", true}};
    return {{"behavior", "allowAndName"}, {"downloadPath", fs::absolute(folder_).string()}, {"eventsEnabled", true}};
}

void Downloads::begin(const std::string& id, const std::string& suggested_name) {
    last_began_ = Clock::now();
    running_[id] = {safe_name(suggested_name), last_began_};
}

void Downloads::update(const Json& progress, Notices& notices) {
    const std::string state = text_at(progress, "state");
    if (state == "inProgress") return;
    const auto ended = running_.extract(text_at(progress, "guid"));
    if (!ended) return;
    if (state == "completed" && place_ == DownloadPlace::OnAnotherMachine) {
        notices.add(
            fmt::format("Downloaded {}, which stays on the browser's machine.", in_quotes(ended.mapped().name)));
        return;
    }
    const fs::path path = unused_path(folder_, ended.mapped().name);
    std::error_code error;
    if (state == "completed" && place_ == DownloadPlace::InOurFolder) fs::rename(folder_ / ended.key(), path, error);
    if (state == "completed" && place_ == DownloadPlace::InPersonsFolder) {
        error = copy_download(text_at(progress, "filePath"), path);
    }
    if (state != "completed" || error) {
        notices.add(fmt::format("The download of {} failed.", in_quotes(ended.mapped().name)));
        return;
    }
    saved_.push_back(path);
    notices.add(fmt::format("Downloaded {} ({:.0f} bytes).", in_quotes(path.filename().string()),
                            number_at(progress, "receivedBytes")));
}

bool Downloads::running_since(Clock::time_point start) const {
    return std::ranges::any_of(running_, [&](const auto& entry) { return entry.second.began >= start; });
}

}  // namespace browser_agent
