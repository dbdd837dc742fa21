#include "cdp/protocol/connection.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/error.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr Duration browser_timeout = 30s;

// The protocol gives one code to nearly all failures, so only their words tell that something went away. The list is
// by kind: a look-up that failed, a target, a script context, a node.
constexpr std::array words_for_gone{"given id",
                                    "given backend id",
                                    "specified id",
                                    "passed id",
                                    "no dialog is showing",
                                    "target closed",
                                    "target crashed",
                                    "navigated",
                                    "not attached",
                                    "unable to capture",
                                    "internal error",  // Said for a page that is between two processes, or has none.
                                    "execution context",
                                    "isolated world",
                                    "javascript world",
                                    "remote object id",
                                    "promise was collected",
                                    "execution was terminated",
                                    "detached",
                                    "box model"};

bool says_gone(const std::string& reason) {
    const std::string lower = ascii_lower(reason);
    return std::ranges::any_of(words_for_gone, [&](std::string_view words) { return contains(lower, words); });
}

// What stands for a reply that cannot be parsed, whose command would otherwise wait in vain. Nothing for an event.
std::optional<Json> unreadable_reply(std::string_view text) {
    constexpr std::string_view opening = R"({"id":)";
    if (!text.starts_with(opening)) return std::nullopt;
    int id = 0;
    std::from_chars(text.data() + opening.size(), text.data() + text.size(), id);
    return Json{{"id", id}, {"unreadable", true}};
}

}  // namespace

Json Reply::take() const {
    if (state_->message.contains("result")) return std::move(state_->message["result"]);
    if (state_->message.contains("unreadable")) {
        throw Error(Code::ResourceLimit, "The page's answer is larger than {} MiB, or nests deeper than {} levels.",
                    Transport::max_message_bytes >> 20, max_json_depth);
    }
    const Json& error = member(state_->message, "error");
    const std::string reason = text_at(error, "message", "its tab or frame is gone");
    if (!error.is_null() && !says_gone(reason))
        throw Error(Code::OutcomeUnknown, "The browser refused {}: {}.", state_->method, reason);
    throw Error(Code::PageChanged, "The page changed meanwhile ({}: {}).", state_->method, reason);
}

Connection::Connection(std::unique_ptr<Transport> transport)
    : transport_(std::move(transport)), io_thread_([this] { receive_messages(); }) {}

Connection::~Connection() {
    transport_->close();
}

Reply Connection::send(std::string_view session, std::string_view method, Json params) {
    Reply reply;
    reply.state_->session = session;
    reply.state_->method = method;
    Json message{{"id", 0}, {"method", method}};
    if (!session.empty()) message["sessionId"] = session;
    message["params"] = std::move(params);
    {
        const std::scoped_lock lock(pending_mutex_);
        message["id"] = ++last_id_;
        pending_.emplace(last_id_, reply);
    }
    transport_->send(to_text(message));
    return reply;
}

Json Connection::call(std::string_view session, std::string_view method, Json params, const Progress& progress) {
    const Reply reply = send(session, method, std::move(params));
    if (wait(progress.within(browser_timeout), [&] { return reply.arrived(); })) return reply.take();
    progress.check();
    throw Error(Code::BrowserUnavailable, "The browser stopped answering ({}).", method);
}

Cleanup Connection::listen(Listener listener) {
    const auto entry = locked([&] { return listeners_.insert(listeners_.end(), std::move(listener)); });
    return on_release([this, entry] { locked([&] { listeners_.erase(entry); }); });
}

bool Connection::wait(const Progress& progress, const std::function<bool()>& holds) const {
    progress.check_stop();
    std::unique_lock lock(mutex_);
    changed_.wait_until(lock, progress.stop_token(), progress.deadline(), [&] { return closed_because_ || holds(); });
    progress.check_stop();
    if (closed_because_) throw Error(Code::BrowserUnavailable, "{}", *closed_because_);
    return holds();
}

void Connection::receive_messages() {
    std::string reason = "The browser exited unexpectedly.";
    try {
        while (auto text = transport_->receive()) {
            auto message = parse_json(*text);
            if (!message) message = unreadable_reply(*text);
            text.reset();
            if (!message) continue;
            locked([&] { dispatch(std::move(*message)); });
            changed_.notify_all();
        }
    } catch (const std::exception& error) {
        reason = fmt::format("The connection to the browser broke: {}", error.what());
    }
    locked([&] { closed_because_ = reason; });
    changed_.notify_all();
}

void Connection::dispatch(Json message) {
    if (message.contains("id")) {
        const std::scoped_lock lock(pending_mutex_);
        if (const auto entry = pending_.extract(integer_at(message, "id"))) {
            entry.mapped().state_->message = std::move(message);
            entry.mapped().state_->arrived = true;
        }
        return;
    }
    if (!message.is_object()) return;
    const BrowserEvent event{text_at(message, "sessionId"), text_at(message, "method"), std::move(message["params"])};
    if (event.method == "Target.detachedFromTarget") fail_replies_of(text_at(event.params, "sessionId"));
    for (const auto& listener : listeners_) listener(event);
}

void Connection::fail_replies_of(const std::string& session) {
    const std::scoped_lock lock(pending_mutex_);
    std::erase_if(pending_, [&](const auto& entry) {
        if (entry.second.session() != session) return false;
        entry.second.state_->arrived = true;
        return true;
    });
}

void attach_to_new_targets(Connection& connection, std::string_view session, const std::vector<std::string>& types) {
    Json filter = Json::array();
    for (const std::string& type : types) filter.push_back({{"type", type}});
    connection.send(session, "Target.setAutoAttach",
                    {{"autoAttach", true}, {"waitForDebuggerOnStart", true}, {"flatten", true}, {"filter", filter}});
}

void close_target(Connection& connection, const std::string& target_id) {
    connection.send(browser_session, "Target.closeTarget", {{"targetId", target_id}});
}

Json evaluated(Json answer, const TextFilter& filter) {
    const Json& details = member(answer, "exceptionDetails");
    if (details.is_null()) return std::move(answer["result"]);
    const Json& thrown = member(details, "exception");
    const std::string description =
        filtered(filter, text_at(thrown, "description", text_at(thrown, "value", text_at(details, "text"))));
    throw Error(Code::ScriptError, "{}", description.substr(0, description.find("\n    at ")));
}

Json in_context(const std::string& context_id, Json params) {
    if (!context_id.empty()) params["browserContextId"] = context_id;
    return params;
}

}  // namespace browser_agent
