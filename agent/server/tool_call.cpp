#include "agent/server/tool_call.h"

#include "agent/server/tools.h"
#include "base/text.h"

namespace browser_agent {

std::string new_connection_id() {
    return "c" + random_hex(8);  // The letter keeps it from being taken for a number.
}

ToolCall::ToolCall(ToolServer& given_server, Json given_fields, const Caller& given_caller, CallQueue::Ticket& ticket)
    : tool_server(given_server),
      fields(std::move(given_fields)),
      caller(given_caller),
      progress(tool_server.setup().resources.options.timeout, caller.stop),
      ticket_(ticket) {}

ToolCall::~ToolCall() {
    attached_caller_.reset();
    browser_.reset();
    ticket_.leave();
}

BrowserSession& ToolCall::browser() {
    return browser_ ? *browser_ : take(tool_server.find(text_at(fields, connection_field)));
}

BrowserSession& ToolCall::browser_or_new() {
    return fields.contains(connection_field) || tool_server.connection_count() > 0 ? browser() : open_connection("");
}

BrowserSession& ToolCall::open_connection(std::string_view backend) {
    caller.report("Opening the browser");
    const std::string id = text_at(fields, connection_field);
    auto opened = tool_server.open(id.empty() ? new_connection_id() : id, backend, progress);
    tool_server.remember(opened);
    return take(std::move(opened));
}

BrowserSession& ToolCall::open_own_connection() {
    return take(tool_server.open(new_connection_id(), "", progress));
}

void ToolCall::drop_connection() {
    if (browser_) tool_server.forget(browser_->id());
}

void ToolCall::drop_connection_if_dead() {
    if (browser_ && !browser_->driver().context().browser().is_alive()) drop_connection();
}

BrowserSession& ToolCall::take(std::shared_ptr<BrowserSession> browser) {
    browser_ = std::move(browser);
    ticket_.narrow_to(browser_->id());
    attached_caller_ = browser_->attach_caller(caller, progress);
    return *browser_;
}

}  // namespace browser_agent
