#include "cdp/settle/sockets.h"

#include <algorithm>

#include "cdp/settle/analytics.h"
#include "cdp/settle/habits.h"

namespace browser_agent {
namespace {

// Many a socket has nothing to say until something happens.
constexpr Duration greeting_timeout = 500ms;
// An answer often comes as several messages.
constexpr Duration burst_gap = 200ms;
constexpr Duration longest_burst = 1500ms;
// What the page sends this soon after a message is most likely its receipt.
constexpr Duration receipt_delay = 50ms;
constexpr Duration longest_answer = 60s;
constexpr std::size_t most_sockets = 64;
constexpr std::size_t most_kinds = 200;
// Past this many kinds of message that got no answer, none is expected to.
constexpr std::size_t most_unanswered_kinds = 2;
constexpr int least_socket_rounds = 3;

}  // namespace

bool Sockets::apply(const BrowserEvent& event, Phase phase, const std::string& page_url) {
    const std::string id = text_at(event.params, "requestId");
    const auto before = busy_until();
    if (event.method == "Network.webSocketCreated" && sockets_.size() < most_sockets) {
        const std::string url = text_at(event.params, "url");
        Socket& socket = sockets_[id] = {.url = url, .is_foreign = is_other_site(url, page_url)};
        socket.is_new = phase != Phase::Idle;
        if (socket.is_new) socket.awaited_until = Clock::now() + (socket.is_foreign ? greeting_timeout : settle_limit);
    } else if (const auto found = sockets_.find(id); found != sockets_.end()) {
        Socket& socket = found->second;
        const std::size_t kind = hash_without_digits(text_at(member(event.params, "response"), "payloadData"));
        if (socket.idle_kinds.size() > most_kinds) socket.idle_kinds.clear();
        if (event.method == "Network.webSocketFrameSent") {
            socket.sent(kind, phase);
        } else if (event.method == "Network.webSocketFrameReceived") {
            socket.received(kind, phase);
        } else if (event.method == "Network.webSocketHandshakeResponseReceived" && socket.is_new) {
            socket.awaited_until = Clock::now() + greeting_timeout;
        } else if (event.method == "Network.webSocketClosed") {
            sockets_.erase(found);
        }
    }
    return busy_until() != before;
}

void Sockets::Socket::sent(std::size_t kind, Phase phase) {
    const auto now = Clock::now();
    if (phase == Phase::Idle) ++idle_kinds[kind];
    if (phase == Phase::Idle || (phase != Phase::Input && idle_kinds.contains(kind))) return;
    if (phase == Phase::Loading) {
        if (!last_heard) awaited_until = now + greeting_timeout;
        return;
    }
    if (phase == Phase::AfterInput && last_heard && now < *last_heard + receipt_delay) return;
    const bool expects_answer = !unanswered_kinds.contains(kind) && unanswered_kinds.size() < most_unanswered_kinds &&
                                (last_heard || !is_foreign);
    if (expects_answer || !question) question = {.kind = kind, .asked_at = now, .is_told = expects_answer};
    awaited_until = std::max(awaited_until, now + (expects_answer ? settle_limit : burst_gap));
    burst_ends = {};
}

void Sockets::Socket::received(std::size_t kind, Phase phase) {
    const auto now = Clock::now();
    last_heard = now;
    if (phase == Phase::Idle) ++idle_kinds[kind];
    if (const auto rounds = idle_kinds.find(kind);
        rounds != idle_kinds.end() && rounds->second >= least_socket_rounds) {
        // A ticker's message, which may still have been all the answer that there is.
        if (question) question->is_told = false;
        return;
    }
    if (question) unanswered_kinds.erase(question->kind);
    question.reset();
    if (awaited_until <= now) return;
    if (burst_ends == Clock::time_point()) burst_ends = now + longest_burst;
    awaited_until = std::min(now + burst_gap, burst_ends);
}

void Sockets::end_action() {
    for (auto& [id, socket] : sockets_) {
        if (socket.question && socket.unanswered_kinds.size() < most_unanswered_kinds)
            socket.unanswered_kinds.insert(socket.question->kind);
        socket.is_new = false;
        socket.awaited_until = socket.burst_ends = {};
    }
}

void Sockets::dismiss_before(Clock::time_point time) {
    for (auto& [id, socket] : sockets_) {
        if (socket.question && socket.question->asked_at < time) socket.question.reset();
    }
}

Clock::time_point Sockets::busy_until() const {
    Clock::time_point until;
    for (const auto& [id, socket] : sockets_) until = std::max(until, socket.awaited_until);
    return until;
}

bool Sockets::awaits_greeting() const {
    return std::ranges::any_of(sockets_,
                               [](const auto& entry) { return entry.second.is_new && !entry.second.last_heard; });
}

std::vector<PageRequest> Sockets::unanswered() const {
    std::vector<PageRequest> messages;
    for (const auto& [id, socket] : sockets_) {
        const auto& question = socket.question;
        if (question && question->is_told && Clock::now() < question->asked_at + longest_answer)
            messages.push_back(
                {.kind = PageRequest::Kind::SocketMessage, .url = socket.url, .began = question->asked_at});
    }
    return messages;
}

}  // namespace browser_agent
