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

// The retries are used up, on faults of a kind that may yet pass.
class Outage : public Error {
public:
    explicit Outage(const Error& cause) : Error(cause) {}
};

class FailedCall : public Error {
public:
    FailedCall(const Error& cause, std::vector<ModelUsage> shares)
        : Error(cause), shares_(std::move(shares)), is_outage_(dynamic_cast<const Outage*>(&cause) != nullptr) {}

    [[nodiscard]] bool is_outage() const { return is_outage_; }
    [[nodiscard]] Usage billed() const { return total_of(shares_); }
    [[nodiscard]] const std::vector<ModelUsage>& shares() const { return shares_; }

private:
    std::vector<ModelUsage> shares_;
    bool is_outage_;
};

}  // namespace browser_agent
