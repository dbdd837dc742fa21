// What one successful run can teach a flow, and the rules by which the flow takes it or leaves it with that run.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "agent/flow/flow.h"

namespace browser_agent {

struct Lesson {
    Flow recorded;                   // With one branch: the run as it went, for its own values.
    std::optional<Branch> replayed;  // The branch that the run began with.
    std::size_t steps_replayed = 0;
    bool is_mend = false;          // The branch did not fit, or the model did more.
    bool rests_on_row = false;     // The model's own steps hold for fewer values than that branch does.
    bool starts_with_row = false;  // Even the start page may be another for other values.
    std::string row;               // Tells its values from those of other runs.
};

// What a lesson did to a flow, in sentences for the log.
struct Change {
    enum class Kind : std::uint8_t {
        None,   // The sentence, if any, says why a mend stays with its run.
        Noted,  // A mend now waits for a second run, or no longer does.
        Branched,
        Mended,
    };

    Kind kind = Kind::None;
    std::string sentence;
};

// A flow without branches has yet to be recorded.
[[nodiscard]] Change learn(Flow& flow, const Lesson& lesson);

}  // namespace browser_agent
