#include "agent/lending/lent_browser.h"

#include "agent/approval.h"
#include "base/files.h"

namespace browser_agent {

LentBrowser::LentBrowser(std::string id, Backend& backend, const Resources& shared, const Progress& progress)
    : id_(std::move(id)),
      backend_(backend),
      resources_{.options = backend.options(), .environment = shared.environment, .secrets = shared.secrets},
      browser_(backend.browser(progress)),
      driver_(*browser_, resources_,
              fs::absolute(fs::path(shared.options.output_dir) / "downloads" / id_).lexically_normal(), progress) {}

std::shared_ptr<void> LentBrowser::attend(const Caller& caller) {
    if (resources_.options.confirm && !caller.ask) {
        throw Error(Code::ApprovalDenied,
                    "The confirm option is on, and nobody can be asked: that takes a terminal, or an MCP client with "
                    "elicitation.");
    }
    resources_.ask_person = caller.person();
    return {nullptr, [this](void*) {
                resources_.ask_person = nullptr;
                resources_.extraction_model.reset();
            }};
}

Outcome LentBrowser::perform(const Json& action, const Progress& progress) {
    if (resources_.options.confirm) {
        if (auto refusal = ask_approval({&action, 1}, "", driver_.observer().shown(), resources_, progress))
            return std::move(*refusal);
    }
    return driver_.perform(action, resources_.options.viewport, progress);
}

std::vector<std::string> LentBrowser::take_downloads() {
    const auto saved = driver_.downloads();
    return {saved.begin() + std::exchange(downloads_taken_, saved.size()), saved.end()};
}

}  // namespace browser_agent
