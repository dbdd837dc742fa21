// Keeps a run from counting as done if a field kept only a part of one of its values. A model can take the site's
// success banner for proof.
#pragma once

#include "agent/record/journal.h"
#include "agent/task/variables.h"

namespace browser_agent {

// A field into which something else was typed afterwards does not count, unless that is only the value's beginning.
[[nodiscard]] Journal::Ending unless_value_was_cut(Journal::Ending ending, const RunResult& run,
                                                   const Variables& values);

}  // namespace browser_agent
