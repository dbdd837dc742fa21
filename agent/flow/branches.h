// Which of a flow's branches holds for a run's values.
#pragma once

#include <string>

#include "agent/flow/flow.h"

namespace browser_agent {

// What a run was given, with secrets taken out.
struct Row {
    Variables values;
    std::string start_url;  // The one that is opened.
};

// The one that is limited to most of the row's values, or null. An empty value needs a branch that was recorded with
// it, unless `tries_blanks`.
[[nodiscard]] const Branch* branch_for(const Flow& flow, const Row& row, bool tries_blanks);
// For when there is none.
[[nodiscard]] std::string why_no_branch(const Flow& flow, const Row& row);

}  // namespace browser_agent
