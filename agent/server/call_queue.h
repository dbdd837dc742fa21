// Lets the calls to one connection run in the order in which they came, and those to different ones side by side.
#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <optional>
#include <string>

#include "base/progress.h"

namespace browser_agent {

class CallQueue {
public:
    // A place in the line, kept until it is left or destroyed.
    class Ticket {
    public:
        // An empty name stands for whichever connection there will be, and so gets in line with them all.
        Ticket(CallQueue& queue, std::string connection);
        Ticket(const Ticket&) = delete;
        Ticket& operator=(const Ticket&) = delete;
        ~Ticket() { leave(); }

        // Until no earlier call concerns the same connection.
        void wait(const Progress& progress) const;
        void narrow_to(std::string connection);
        void leave();

    private:
        CallQueue& queue_;
        std::optional<std::list<std::string>::iterator> place_;
    };

private:
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::list<std::string> line_;
};

}  // namespace browser_agent
