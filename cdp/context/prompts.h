// The answers to a page's prompts that take waiting, and so cannot be given on the I/O thread.
#pragma once

#include "cdp/context/parts.h"

namespace browser_agent {

// Does the work of Context::answer_prompts.
void answer_pending_prompts(ContextParts& context, const PrivateValues& private_values, const Progress& progress);

}  // namespace browser_agent
