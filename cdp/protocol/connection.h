// The DevTools protocol over one transport: commands from any thread, events in wire order on one I/O thread.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "base/cleanup.h"
#include "base/json.h"
#include "base/progress.h"
#include "cdp/text_filter.h"
#include "cdp/transport/transport.h"

namespace browser_agent {

// The session of commands and events that concern the browser as a whole.
inline constexpr std::string_view browser_session;

struct BrowserEvent {
    std::string session;
    std::string method;
    Json params;
};

// A command's answer, which may not have come yet. Sending several before waiting for one saves round trips.
class Reply {
public:
    [[nodiscard]] bool arrived() const { return state_->arrived; }
    [[nodiscard]] const std::string& session() const { return state_->session; }
    // Once it has arrived. Throws PageChanged if its target, frame, script context or node went away, and
    // OutcomeUnknown if the browser refused it for another reason.
    [[nodiscard]] Json take() const;

private:
    friend class Connection;

    struct State {
        std::string session;
        std::string method;
        Json message;
        std::atomic<bool> arrived = false;
    };

    std::shared_ptr<State> state_ = std::make_shared<State>();
};

// One lock guards all state that listeners change. Listeners run under it: they may send, and must never wait.
class Connection {
public:
    using Listener = std::function<void(const BrowserEvent&)>;

    explicit Connection(std::unique_ptr<Transport> transport);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    Reply send(std::string_view session, std::string_view method, Json params = Json::object());

    // For commands that the browser's own process answers. A page may never answer: see PageTarget::await.
    Json call(std::string_view session, std::string_view method, Json params, const Progress& progress);

    // The listener is removed when the result is released.
    [[nodiscard]] Cleanup listen(Listener listener);

    template <typename Function>
    auto locked(Function function) const {
        const std::scoped_lock lock(mutex_);
        return function();
    }

    // Whether `holds`, checked under the lock after each message, came true before the deadline.
    // Throws Interrupted on a stop request and BrowserUnavailable once the browser is gone.
    bool wait(const Progress& progress, const std::function<bool()>& holds) const;

private:
    void receive_messages();
    void dispatch(Json message);
    void fail_replies_of(const std::string& session);

    std::unique_ptr<Transport> transport_;

    std::mutex pending_mutex_;
    std::map<int, Reply> pending_;
    int last_id_ = 0;

    mutable std::mutex mutex_;
    mutable std::condition_variable_any changed_;
    std::list<Listener> listeners_;
    std::optional<std::string> closed_because_;

    std::jthread io_thread_;
};

// Has the session's new targets of these types attached, and paused until they are set up.
void attach_to_new_targets(Connection& connection, std::string_view session, const std::vector<std::string>& types);

void close_target(Connection& connection, const std::string& target_id);

// The remote object of an evaluation's answer. Throws ScriptError with the exception if there was one.
[[nodiscard]] Json evaluated(Json answer, const TextFilter& filter);

// A command's parameters for that browser context. An empty id stands for the profile's own.
[[nodiscard]] Json in_context(const std::string& context_id, Json params);

}  // namespace browser_agent
