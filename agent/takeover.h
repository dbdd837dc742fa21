// Lets the person at the browser's window pause a run, work there themselves, and hand it back.
#pragma once

#include <functional>

#include "agent/record/conversation.h"
#include "agent/record/journal.h"

namespace browser_agent {

class Takeover {
public:
    // `is_wanted` may be empty. The time of a pause is added to `progress`.
    Takeover(std::function<bool()> is_wanted, const Resources& resources, Journal& journal, Conversation& conversation,
             Progress& progress)
        : is_wanted_(std::move(is_wanted)),
          resources_(resources),
          journal_(journal),
          conversation_(conversation),
          progress_(progress) {}

    // If the person wants the browser, waits until they hand it back, and returns true. Throws Interrupted if they
    // leave.
    [[nodiscard]] bool offer();
    [[nodiscard]] bool has_happened() const { return has_happened_; }

private:
    std::function<bool()> is_wanted_;
    const Resources& resources_;
    Journal& journal_;
    Conversation& conversation_;
    Progress& progress_;
    bool has_happened_ = false;
};

}  // namespace browser_agent
