#include "agent/resume/kept_login.h"

#include "base/os/files.h"
#include "cdp/storage/storage_state.h"

namespace browser_agent {
namespace {

constexpr Duration lifetime = 24h;
// Pages also renew their tokens while no action runs.
constexpr Duration login_poll_interval = 1s;
constexpr Duration longest_wait_of_step = 250ms;
constexpr Duration reading_timeout = 5s;

fs::path folder_of_logins(const Environment& environment) {
    return environment.state_directory() / "logins";
}

// Returns whether the file is left.
bool remove_if_expired(const fs::path& file) {
    std::error_code absent;
    const auto written = fs::last_write_time(file, absent);
    if (absent) return false;
    if (fs::file_time_type::clock::now() - written < lifetime) return true;
    fs::remove(file, absent);
    return false;
}

void remove_expired_logins(const fs::path& folder) {
    std::error_code unreadable;
    for (fs::directory_iterator entry(folder, unreadable); !unreadable && entry != fs::directory_iterator();
         entry.increment(unreadable))
        remove_if_expired(entry->path());
}

// A secret goes into no file that was not asked for. A run that has one can sign in again.
void drop_secrets(StorageState& state, const Redactor& redactor) {
    if (redactor.empty()) return;
    const auto holds_secret = [&](const std::string& text) { return !redactor.find(text).empty(); };
    std::erase_if(state.cookies, [&](const Cookie& cookie) { return holds_secret(cookie.name + '=' + cookie.value); });
    for (auto& [origin, stored] : state.origins) {
        for (StoredItems* items : {&stored.local, &stored.session})
            std::erase_if(*items, [&](const auto& item) { return holds_secret(item.first + '=' + item.second); });
        std::erase_if(stored.databases.get_ref<Json::array_t&>(),
                      [&](const Json& database) { return holds_secret(to_text(database)); });
    }
}

}  // namespace

bool keeps_login(const Options& options) {
    const bool is_in_profile =
        capabilities_of(options).belongs_to_person ? options.storage_state.empty() : !options.user_data_dir.empty();
    return options.keep_login && !is_in_profile;
}

std::optional<fs::path> find_kept_login(const std::string& name, const Environment& environment) {
    const fs::path file = folder_of_logins(environment) / (name + ".json");
    return remove_if_expired(file) ? std::optional(file) : std::nullopt;
}

LoginKeeper::LoginKeeper(const SavedLogin& login, const std::string& name, const Resources& resources)
    : login_(login),
      resources_(resources),
      file_(folder_of_logins(resources.environment) / (name + ".json")),
      thread_([this](const std::stop_token& stop) { keep_fresh(stop); }) {}

void LoginKeeper::refresh() {
    const std::scoped_lock lock(mutex_);
    ++asked_;
    changed_.notify_all();
}

void LoginKeeper::await_refresh() {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, longest_wait_of_step, [&] { return done_ == asked_; });
}

void LoginKeeper::finish() {
    thread_.request_stop();
    thread_.join();
    try {
        write(login_.whole_state(Progress(reading_timeout)));
    } catch (const Error& error) {
        resources_.log.debug("The login is kept as it was last read. {}", error.what());
    }
}

void LoginKeeper::keep_fresh(const std::stop_token& stop) {
    remove_expired_logins(file_.parent_path());
    std::optional<StorageState> written;
    for (std::unique_lock lock(mutex_); !stop.stop_requested();) {
        const int asked = asked_;
        lock.unlock();
        try {
            if (StorageState state = login_.quick_state(Progress(reading_timeout, stop)); state != written)
                write(*(written = std::move(state)));
        } catch (const Error& error) {
            if (!stop.stop_requested()) resources_.log.debug("The login could not be read. {}", error.what());
        }
        lock.lock();
        done_ = asked;
        changed_.notify_all();
        changed_.wait_for(lock, stop, login_poll_interval, [&] { return done_ != asked_; });
    }
}

void LoginKeeper::write(StorageState state) {
    drop_secrets(state, resources_.secrets.redactor());
    try {
        make_private_directory(resources_.environment.state_directory());
        make_private_directory(file_.parent_path());
        write_atomically(file_, state.text(), Readers::OwnerOnly, Durability::Cached);
    } catch (const Error& error) {
        if (!state.cookies.empty() && !std::exchange(has_warned_, true))
            resources_.log.warn("{} `resume` will not have this run's login. Set XDG_STATE_HOME.", error.what());
    }
}

}  // namespace browser_agent
