// A tab that is opened as by a Control-click sends its first request before its own session can intercept it. Only the
// browser's session sees that one, along with the documents of the person's tabs, which go on at once.
#pragma once

#include <functional>
#include <list>

#include "cdp/protocol/connection.h"

namespace browser_agent {

class FirstLoadGuard {
public:
    // Runs as a listener does. Returns whether the paused request is its own, and then has the duty to answer it.
    using Judge = std::function<bool(const BrowserEvent& paused)>;

    explicit FirstLoadGuard(Connection& connection);

    // Documents are intercepted only while a subscription is kept.
    [[nodiscard]] Cleanup add(Judge judge);

private:
    void apply(const BrowserEvent& event);

    Connection& connection_;
    std::list<Judge> judges_;
    Cleanup subscription_;
};

}  // namespace browser_agent
