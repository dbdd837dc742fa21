// A budget that is kept outside the models: across the starts of one batch, or across the workers of a queue.
#pragma once

#include <functional>

#include "vision/models/models.h"

namespace browser_agent {

struct SharedBudget {
    std::function<void(const Progress&)> check;  // Throws BudgetSpent.
    std::function<void(const Usage&, const Progress&)> charge;
};

// The same models, with the budget checked before each call and charged after it.
[[nodiscard]] Models with_budget(const SharedBudget& shared_budget, const Models& models);

}  // namespace browser_agent
