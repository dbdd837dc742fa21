#include "cdp/sandbox/worker_host.h"

#include <utility>

#include "cdp/targets/page_target.h"

namespace browser_agent {

WorkerHost::WorkerHost(std::shared_ptr<Page> page, const std::string& function_name, const Progress& progress)
    : page_(std::move(page)) {
    PageTarget& target = page_->target();
    subscription_ = target.connection().listen([this, &target](const BrowserEvent& event) {
        if (event.method != "Runtime.bindingCalled" || event.session != target.ids().session) return;
        const std::string payload = text_at(event.params, "payload");
        if (payload.starts_with(prefix_)) inbox_.push_back(payload.substr(prefix_.size()));
    });
    // A worker that is attached to starts later, and is paused where it would run out of memory.
    target.send("Target.setAutoAttach", {{"autoAttach", false}, {"waitForDebuggerOnStart", false}, {"flatten", true}});
    target.send("Runtime.enable");
    target.call("Runtime.addBinding", {{"name", function_name}}, progress);
}

std::optional<SyntaxError> WorkerHost::syntax_error_in(const std::string& source, const Progress& progress) {
    const Json request{{"expression", source}, {"sourceURL", ""}, {"persistScript", false}};
    const Json details = member(page_->target().call("Runtime.compileScript", request, progress), "exceptionDetails");
    if (details.is_null()) return std::nullopt;
    return SyntaxError{text_at(member(details, "exception"), "description", text_at(details, "text")),
                       integer_at(details, "lineNumber"), integer_at(details, "columnNumber")};
}

void WorkerHost::accept_only(std::string prefix) {
    page_->target().connection().locked([&] {
        prefix_ = std::move(prefix);
        inbox_.clear();
    });
}

bool WorkerHost::has_news(const Progress& progress) const {
    PageTarget& target = page_->target();
    return target.connection().wait(progress, [&] { return !inbox_.empty() || !target.locked_state().can_answer(); });
}

std::optional<std::string> WorkerHost::take_message() {
    return page_->target().connection().locked([&]() -> std::optional<std::string> {
        if (inbox_.empty()) return std::nullopt;
        std::string first = std::move(inbox_.front());
        inbox_.pop_front();
        return first;
    });
}

}  // namespace browser_agent
