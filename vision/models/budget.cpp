#include "vision/models/budget.h"

#include "base/error.h"

namespace browser_agent {

void Budget::check() const {
    const std::scoped_lock lock(mutex_);
    if (max_tokens_ && tokens_ >= *max_tokens_) {
        throw Error(Code::BudgetSpent, "The budget is spent: {} tokens of {}. Raise --max-tokens to go further.",
                    tokens_, *max_tokens_);
    }
    if (max_cost_ && cost_ >= *max_cost_) {
        throw Error(Code::BudgetSpent, "The budget is spent: ${:.4f} of ${:.4f}. Raise --max-cost to go further.",
                    cost_, *max_cost_);
    }
}

void Budget::spend(const Usage& usage) {
    const std::scoped_lock lock(mutex_);
    tokens_ += usage.input_tokens + usage.output_tokens;
    cost_ += usage.cost_usd.value_or(0);
}

}  // namespace browser_agent
