// What a run had done when it stopped, read back from its events, which are all that a kill leaves.
#pragma once

#include <filesystem>
#include <string>

#include "agent/record/conversation.h"
#include "agent/record/run_result.h"

namespace browser_agent {

struct EarlierRun {
    RunResult result;           // Its totals, with its steps in `earlier_steps`.
    Conversation conversation;  // With a remark on whatever was cut off.
    bool has_acted = false;     // If only to open its start URL.
    std::string last_url;
};

// With `has_flow`, the actions before the first step are listed as replayed ones. Throws BadInput.
[[nodiscard]] EarlierRun read_earlier_run(const std::filesystem::path& folder, int history_window, bool has_flow);

}  // namespace browser_agent
