// Limits on tokens and money, shared by every call of every run that uses the same models.
#pragma once

#include <mutex>

#include "vision/models/usage.h"

namespace browser_agent {

class Budget {
public:
    Budget(std::optional<std::int64_t> max_tokens, std::optional<double> max_cost)
        : max_tokens_(max_tokens), max_cost_(max_cost) {}

    // Throws BudgetSpent once a limit is reached.
    void check() const;
    void spend(const Usage& usage);

private:
    std::optional<std::int64_t> max_tokens_;
    std::optional<double> max_cost_;
    mutable std::mutex mutex_;
    std::int64_t tokens_ = 0;
    double cost_ = 0;
};

}  // namespace browser_agent
