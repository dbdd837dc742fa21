// From what a server reported about a call to what the ledger records.
#pragma once

#include "vision/models/dialect.h"
#include "vision/models/prices.h"

namespace browser_agent {

// Counts that the server left out are estimated, so that budgets still bind. A cost that it reported stands.
[[nodiscard]] Usage bill(const Prompt& prompt, const Answer& answer, const std::optional<Price>& price);

}  // namespace browser_agent
