#include "agent/saved_login.h"

#include "base/text.h"
#include "cdp/storage/login_file.h"
#include "cdp/storage/storage_keeper.h"

namespace browser_agent {
namespace {

// Of its own, since the run's time may be up or its stop requested.
constexpr Duration saving_limit = 60s;

}  // namespace

SavedLogin::SavedLogin(Context& context, const Resources& resources, const Progress& progress)
    : path_(resources.options.save_storage_state),
      log_(resources.log),
      file_(path_.empty() ? nullptr : std::make_unique<LoginFile>(resources.options)),
      keeper_(std::make_unique<StorageKeeper>(context.browser(), context.id(), resources.storage_state, log_)) {
    if (file_) context.before_each_tab(keeper_->watcher());
    context.open_tab(progress, [&](const std::string& session) { keeper_->restore(session, progress); });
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

}  // namespace browser_agent
