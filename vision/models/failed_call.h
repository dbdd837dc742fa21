// The error that ends a model call, with what its attempts were billed all the same.
#pragma once

#include <utility>
#include <vector>

#include "base/error.h"
#include "vision/models/model.h"

namespace browser_agent {

[[nodiscard]] inline Usage total_of(const std::vector<ModelUsage>& shares) {
    Usage total;
    for (const ModelUsage& share : shares) total += share.usage;
    return total;
}

class FailedCall : public Error {
public:
    FailedCall(const Error& cause, std::vector<ModelUsage> shares) : Error(cause), shares_(std::move(shares)) {}

    [[nodiscard]] Usage billed() const { return total_of(shares_); }
    [[nodiscard]] const std::vector<ModelUsage>& shares() const { return shares_; }

private:
    std::vector<ModelUsage> shares_;
};

}  // namespace browser_agent
