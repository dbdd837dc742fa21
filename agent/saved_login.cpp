#include "agent/saved_login.h"

#include "cdp/storage/storage_keeper.h"

namespace browser_agent {
namespace {

// Of its own, since the run's time may be up or its stop requested.
constexpr Duration saving_limit = 60s;

}  // namespace

SavedLogin::SavedLogin(Context& context, const Resources& resources, const Progress& progress)
    : file_(resources.options.save_storage_state),
      log_(resources.log),
      keeper_(std::make_unique<StorageKeeper>(context.browser(), context.id(), resources.storage_state, log_)) {
    if (!file_.empty()) context.before_each_tab(keeper_->watcher());
    context.open_tab(progress, [&](const std::string& session) { keeper_->restore(session, progress); });
}

SavedLogin::~SavedLogin() {
    if (file_.empty()) return;
    try {
        write_storage_state(file_, keeper_->collect(Progress(saving_limit)));
    } catch (const std::exception& error) {
        log_.error("The login was not saved, and {} is left as it was. {}", file_, error.what());
    }
}

}  // namespace browser_agent
