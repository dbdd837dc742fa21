#include "cdp/context/downloads.h"

#include <fmt/format.h>

#include "base/os/files.h"
#include "base/text.h"

namespace browser_agent {
namespace {

using DownloadState = notice::Download::State;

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
    if (fs::create_directories(to.parent_path(), error)) fs::permissions(to.parent_path(), fs::perms::owner_all, error);
    fs::create_hard_link(from, to, error);
    if (error) fs::copy_file(from, to, error);
    if (std::error_code ignored; error) fs::remove(to, ignored);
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

Downloads::Next Downloads::update(const Json& progress, Notices& notices) {
    const std::string id = text_at(progress, "guid");
    const std::string state = text_at(progress, "state");
    const auto entry = running_.find(id);
    if (entry == running_.end()) return Next::GoOn;
    entry->second.bytes = number_at(progress, "receivedBytes");
    const std::string limit = place_ == DownloadPlace::InOurFolder ? limit_reached() : "";
    if (state == "inProgress" && limit.empty()) return Next::GoOn;

    const Running download = std::move(running_.extract(entry).mapped());
    if (limit.empty()) {
        end(id, download, progress, notices);
        return Next::GoOn;
    }
    notices.add(notice::Download{.state = DownloadState::Stopped, .name = download.name, .reason = limit});
    give_up(id, download, limit);
    return state == "inProgress" ? Next::Cancel : Next::GoOn;
}

std::string Downloads::limit_reached() const {
    if (saved_.size() >= max_files) return fmt::format("{} files is the limit", max_files);
    double bytes = saved_bytes_;
    for (const auto& [id, download] : running_) bytes += download.bytes;
    std::error_code unknown;
    const auto room = static_cast<double>(fs::space(folder_, unknown).available);
    return !unknown && bytes > room ? "downloads may take half of the free disk space" : "";
}

void Downloads::end(const std::string& id, const Running& download, const Json& progress, Notices& notices) {
    const bool is_complete = text_at(progress, "state") == "completed";
    if (is_complete && place_ == DownloadPlace::OnAnotherMachine) {
        notices.add(notice::Download{.state = DownloadState::OnAnotherMachine, .name = download.name});
        return;
    }
    const fs::path path = unused_path(folder_, download.name);
    std::error_code error;
    if (is_complete && place_ == DownloadPlace::InOurFolder) fs::rename(folder_ / id, path, error);
    if (is_complete && place_ == DownloadPlace::InPersonsFolder)
        error = copy_download(text_at(progress, "filePath"), path);
    if (!is_complete || error) {
        std::string reason = error ? error.message() : "";
        if (error == std::errc::no_such_file_or_directory && place_ == DownloadPlace::InOurFolder)
            reason =
                "the browser does not share the run's folder, as one from a snap or a flatpak may not. Give "
                "another --output-dir, such as one in ~/Downloads";
        notices.add(notice::Download{.state = DownloadState::Failed, .name = download.name, .reason = reason});
        give_up(id, download, error ? reason : "it broke off");
        return;
    }
    saved_.push_back(path);
    saved_bytes_ += download.bytes;
    notices.add(notice::Download{.state = DownloadState::Saved, .name = path.filename(), .bytes = download.bytes});
}

fs::path Downloads::add(const std::string& suggested_name, std::string_view bytes) {
    if (const std::string limit = limit_reached(); !limit.empty())
        throw Error(Code::ResourceLimit, "It was not saved: {}.", limit);
    make_private_directory(folder_);
    fs::path path = unused_path(folder_, safe_name(suggested_name));
    write_atomically(path, bytes, Readers::Anyone, Durability::Cached);
    saved_.push_back(path);
    saved_bytes_ += static_cast<double>(bytes.size());
    return path;
}

void Downloads::give_up(const std::string& id, const Running& download, std::string reason) {
    if (failed_.size() < max_files) failed_.push_back({download.name, std::move(reason)});
    discard(id);
}

DownloadRecord Downloads::record() const {
    DownloadRecord all{saved_, failed_};
    for (const auto& [id, download] : running_)
        all.unfinished.push_back({download.name, "it was still running at the end"});
    return all;
}

void Downloads::discard(const std::string& id) const {
    if (place_ != DownloadPlace::InOurFolder) return;
    std::error_code ignored;
    for (const std::string& name : {id, id + ".crdownload"}) fs::remove(folder_ / name, ignored);
}

void Downloads::discard_unfinished() const {
    for (const auto& [id, download] : running_) discard(id);
}

bool Downloads::running_since(Clock::time_point start) const {
    return std::ranges::any_of(running_, [&](const auto& entry) { return entry.second.began >= start; });
}

}  // namespace browser_agent
