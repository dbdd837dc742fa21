#include "cdp/storage/saved_login.h"

#include "base/text.h"
#include "cdp/context/parts.h"
#include "cdp/storage/login_file.h"
#include "cdp/storage/storage_keeper.h"

namespace browser_agent {
namespace {

// Of its own, since the run's time may be up or its stop requested.
constexpr Duration saving_limit = 60s;

}  // namespace

SavedLogin::SavedLogin(Context& context, const Options& options, const std::shared_ptr<const StorageState>& loaded,
                       Log log, const Progress& progress, bool is_watched)
    : path_(options.save_storage_state),
      log_(std::move(log)),
      file_(path_.empty() ? nullptr : std::make_unique<LoginFile>(options)),
      keeper_(std::make_unique<StorageKeeper>(context.browser(), context.parts().id, loaded, log_)) {
    ContextParts& parts = context.parts();
    const bool may_sign_in_again = loaded && !options.credentials.empty();
    SessionHook watcher = file_ || is_watched || may_sign_in_again ? keeper_->watcher() : nullptr;
    parts.connection.locked([&] { parts.tab_list.before_each_tab = std::move(watcher); });
    parts.open_tab(progress, [&](const std::string& session) { keeper_->restore(session, progress); });
}

SavedLogin::~SavedLogin() {
    if (const std::string failure = save(); !failure.empty()) log_.error("{}", failure);
}

std::string SavedLogin::save() {
    if (!file_) return "";
    try {
        const StorageChange change = keeper_->collect(Progress(saving_limit));
        file_->update(change, Progress(saving_limit));
        keeper_->count_from(change.after);
        if (change.unread.empty()) return "";
        return fmt::format("The login was not saved whole: {} lacks what changed in the storage of {}.", path_,
                           shorten(join({change.unread.begin(), change.unread.end()}, ", "), 300));
    } catch (const std::exception& error) {
        return fmt::format("The login was not saved, and {} is left as it was. {}", path_, error.what());
    }
}

std::string SavedLogin::close() {
    std::string failure = save();
    file_.reset();
    return failure;
}

StorageChange SavedLogin::change(const Progress& progress) const {
    return keeper_->collect(progress);
}

StorageState SavedLogin::quick_state(const Progress& progress) const {
    return keeper_->quick_state(progress);
}

StorageState SavedLogin::whole_state(const Progress& progress) const {
    return keeper_->whole_state(progress);
}

void SavedLogin::take_cookies_of(const StorageState& state, const Progress& progress) {
    keeper_->set_cookies(state.cookies, progress);
}

}  // namespace browser_agent
