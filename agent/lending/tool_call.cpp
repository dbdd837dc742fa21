#include "agent/lending/tool_call.h"

#include "agent/lending/tools.h"
#include "base/text.h"

namespace browser_agent {

std::string new_connection_id() {
    return "c" + random_hex(8);  // The letter keeps it from being taken for a number.
}

ToolCall::ToolCall(Lender& given_lender, Json given_fields, const Caller& given_caller, Turns::Turn& turn)
    : lender(given_lender),
      fields(std::move(given_fields)),
      caller(given_caller),
      progress(lender.setup().resources.options.timeout, caller.stop),
      turn_(turn) {}

ToolCall::~ToolCall() {
    attendance_.reset();
    browser_.reset();
    turn_.leave();
}

LentBrowser& ToolCall::browser() {
    return browser_ ? *browser_ : take(lender.find(text_at(fields, connection_field)));
}

LentBrowser& ToolCall::browser_or_new() {
    return fields.contains(connection_field) || lender.connection_count() > 0 ? browser() : open_connection("");
}

LentBrowser& ToolCall::open_connection(std::string_view backend) {
    caller.report("Opening the browser");
    const std::string id = text_at(fields, connection_field);
    auto opened = lender.open(id.empty() ? new_connection_id() : id, backend, progress);
    lender.remember(opened);
    return take(std::move(opened));
}

LentBrowser& ToolCall::open_own_connection() {
    return take(lender.open(new_connection_id(), "", progress));
}

void ToolCall::drop_connection() {
    if (browser_) lender.forget(browser_->id());
}

void ToolCall::drop_connection_if_dead() {
    if (browser_ && !browser_->driver().context().browser().is_alive()) drop_connection();
}

LentBrowser& ToolCall::take(std::shared_ptr<LentBrowser> browser) {
    browser_ = std::move(browser);
    turn_.narrow_to(browser_->id());
    attendance_ = browser_->attend(caller, progress);
    return *browser_;
}

}  // namespace browser_agent
