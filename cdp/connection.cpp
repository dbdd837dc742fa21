#include "cdp/connection.h"

#include <charconv>

#include "base/error.h"

namespace browser_agent {
namespace {

constexpr Duration browser_patience = 30s;
constexpr int no_such_method = -32601;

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
    if (reason == "Invalid parameters" || integer_at(error, "code") == no_such_method) {
        throw Error(Code::OutcomeUnknown, "The browser refused {}: {}.", state_->method, reason);
    }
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
    if (wait(progress.within(browser_patience), [&] { return reply.arrived(); })) return reply.take();
    progress.check();
    throw Error(Code::BrowserUnavailable, "The browser stopped answering ({}).", method);
}

Connection::Subscription Connection::listen(Listener listener) {
    const auto entry = locked([&] { return listeners_.insert(listeners_.end(), std::move(listener)); });
    return {nullptr, [this, entry](void*) { locked([&] { listeners_.erase(entry); }); }};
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

Json in_context(const std::string& context_id, Json params) {
    if (!context_id.empty()) params["browserContextId"] = context_id;
    return params;
}

}  // namespace browser_agent
