// Brings the browser and the model back to where a run stopped, without doing any of its actions again.
#pragma once

#include "agent/dispatch/run_scope.h"
#include "agent/resume/resumption.h"

namespace browser_agent {

// Loads each tab's address, and tells the model what is not as it left it. A page that answered a form is not asked
// for.
void reopen(const RunScope& run, const Resumption& resumed);

}  // namespace browser_agent
