// The browser queues console messages without limit, and its answers wait behind them. So a document that logs too
// much is not listened to any more.
#pragma once

#include <map>
#include <string>

#include "cdp/context/tab_list.h"

namespace browser_agent {

// Needs the connection's lock.
class ConsoleFlood {
public:
    ConsoleFlood(Connection& connection, TabList& tabs) : connection_(connection), tabs_(tabs) {}

    void apply(const BrowserEvent& event);

private:
    struct Volume {
        Clock::time_point since = Clock::now();
        std::size_t bytes = 0;
        bool is_muted = false;
    };

    void count(const BrowserEvent& message);

    Connection& connection_;
    TabList& tabs_;
    std::map<std::string, Volume> volumes_;  // By session.
};

}  // namespace browser_agent
