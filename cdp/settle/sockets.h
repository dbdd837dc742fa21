// What a page waits for on its WebSockets. Their messages do not say which answers which, so this goes by turns.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cdp/protocol/connection.h"
#include "cdp/requests.h"
#include "cdp/settle/phase.h"

namespace browser_agent {

class Sockets {
public:
    // Returns whether awaited work started or ended.
    bool apply(const BrowserEvent& event, Phase phase, const std::string& page_url);
    void end_action();
    // A message that is still unanswered by then is taken to need no answer.
    void dismiss_before(Clock::time_point time);

    [[nodiscard]] Clock::time_point busy_until() const;
    // Whether one was opened during this action, and has not said anything yet.
    [[nodiscard]] bool awaits_greeting() const;
    [[nodiscard]] std::vector<PageRequest> unanswered() const;
    [[nodiscard]] bool is_any_open() const { return !sockets_.empty(); }

private:
    struct Question {
        std::size_t kind = 0;
        Clock::time_point asked_at;
        bool is_told = true;
    };
    struct Socket {
        void sent(std::size_t kind, Phase phase);
        void received(std::size_t kind, Phase phase);

        std::string url;
        bool is_foreign = false;
        bool is_new = false;
        Clock::time_point awaited_until;
        Clock::time_point burst_ends;
        std::optional<Clock::time_point> last_heard;
        std::optional<Question> question;
        std::set<std::size_t> unanswered_kinds;
        std::map<std::size_t, int> idle_kinds;  // How often each kind of message passed between actions.
    };

    std::map<std::string, Socket> sockets_;
};

}  // namespace browser_agent
