// Whether the rest of a reply's actions still mean what their writer meant, once one of them has led somewhere else.
#pragma once

#include <cstdint>
#include <string_view>

#include "agent/dispatch/driver.h"

namespace browser_agent {

class ActionList {
public:
    // `seen` is what the actions were written for.
    ActionList(Driver& driver, const Observation& seen, const Options& options)
        : driver_(driver), seen_(seen), options_(options) {}

    void note(const Outcome& outcome);
    // Why the action must not run. Empty if it may.
    [[nodiscard]] std::string_view objection_to(const Action& next, const Progress& progress) const;

private:
    // Since the list began. The last move counts.
    enum class Move : std::uint8_t { None, Asked, Followed };

    [[nodiscard]] bool is_certain(const Place& place, const Progress& progress) const;
    [[nodiscard]] bool is_on_seen_document(const Progress& progress) const;

    Driver& driver_;
    const Observation& seen_;
    const Options& options_;
    Move move_ = Move::None;
    bool has_known_focus_ = true;
    std::string_view end_;
};

}  // namespace browser_agent
