// The error that ends a model call, with what its attempts were billed all the same.
#pragma once

#include "base/error.h"
#include "vision/models/usage.h"

namespace browser_agent {

class FailedCall : public Error {
public:
    FailedCall(const Error& cause, const Usage& billed) : Error(cause), billed_(billed) {}

    [[nodiscard]] const Usage& billed() const { return billed_; }

private:
    Usage billed_;
};

}  // namespace browser_agent
