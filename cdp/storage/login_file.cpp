#include "cdp/storage/login_file.h"

#include <ctime>
#include <tuple>

#include "base/os/file_lock.h"
#include "base/text.h"

namespace browser_agent {
namespace {

// The earliest time there is, if there is no file.
fs::file_time_type written_at(const fs::path& path) {
    std::error_code absent;
    return fs::last_write_time(path, absent);
}

void drop_expired_cookies(StorageState& state) {
    const auto now = static_cast<double>(std::time(nullptr));
    std::erase_if(state.cookies, [&](const Cookie& cookie) { return cookie.expires && *cookie.expires < now; });
}

}  // namespace

LoginFile::LoginFile(const Options& options)
    : path_(options.save_storage_state),
      has_other_source_(!options.storage_state.empty() && !is_same_file(options.storage_state, path_)),
      written_at_start_(written_at(path_)) {}

bool LoginFile::is_of_its_kind(const std::string& text) {
    try {
        Json file = parse_written_json(text, "");
        if (!file.is_object()) return false;
        for (const char* key : {"cookies", "origins"}) file.erase(key);
        std::ignore = StorageState::parse(text, "");
        return file.empty();
    } catch (const Error&) {
        return false;
    }
}

void LoginFile::update(const StorageChange& change, const Progress& progress) {
    const FileLock lock(path_, progress);
    std::error_code absent;
    const std::string old_text = fs::is_regular_file(path_, absent) ? read_text_file(path_) : "";
    const bool is_new = trim(old_text).empty();
    if (!is_new && !is_of_its_kind(old_text)) throw cannot_write(path_, "it holds something else by now");
    const StorageState saved = is_new ? StorageState() : StorageState::parse(old_text, path_.string());

    StorageState state = saved;
    if (!is_updated_ && (has_other_source_ || change.is_of_profile)) {
        // What another run has saved meanwhile is newer than what this one began with.
        const bool is_untouched = written_at(path_) == written_at_start_;
        state = with_copy_of(state, change.after, is_untouched ? change.used_sites : std::set<std::string>());
    }
    state = with_changes(std::move(state), change.before, change.after);
    if (is_new || state.text() != saved.text()) {
        drop_expired_cookies(state);
        const std::string text = state.text();
        if (text.size() > max_file_bytes)
            throw cannot_write(path_,
                               fmt::format("the state is larger than the limit of {} MiB", max_file_bytes >> 20));
        write_atomically(path_, text, Readers::OwnerOnly);
    } else {
        close_to_others(path_);
    }
    is_updated_ = true;
}

}  // namespace browser_agent
