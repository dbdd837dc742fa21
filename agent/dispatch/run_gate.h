// The gate of a run that has a browser to itself, where that browser asks the person on a page of its own.
#pragma once

#include <optional>

#include "agent/dispatch/driver.h"
#include "agent/dispatch/origin_gate.h"

namespace browser_agent {

// It does nothing in any other browser. Once it is destroyed, the driver's tabs load no further document.
class RunGate {
public:
    RunGate(Driver& driver, const Resources& resources, const Asker& asker);
    RunGate(const RunGate&) = delete;
    RunGate& operator=(const RunGate&) = delete;
    ~RunGate();

    // For the Dispatcher. May be null.
    [[nodiscard]] OriginGate* get() { return gate_ ? &*gate_ : nullptr; }
    // Works on in the tab that the person shared last, if there is one.
    void take_shared_tab(const Progress& progress);

private:
    Context& context_;
    Approvals approvals_;
    Caller caller_;
    std::optional<OriginGate> gate_;
    Cleanup attachment_;
};

}  // namespace browser_agent
