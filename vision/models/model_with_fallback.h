// A model, and the one that answers what it refuses, and takes over for good when it stays unavailable.
#pragma once

#include "vision/models/served_model.h"

namespace browser_agent {

class ModelWithFallback final : public Model {
public:
    // `fallback` may be null.
    ModelWithFallback(std::shared_ptr<ServedModel> first, std::shared_ptr<ServedModel> fallback, Log log)
        : first_(std::move(first)), fallback_(std::move(fallback)), log_(std::move(log)) {}

    [[nodiscard]] std::string name() const override { return (fell_back_ ? fallback_ : first_)->name(); }
    // What it throws is a FailedCall.
    [[nodiscard]] Completion ask(const PromptWriter& write, const Progress& progress) override;

private:
    [[nodiscard]] Completion ask_each(const PromptWriter& write, std::vector<ModelUsage>& shares,
                                      const Progress& progress);

    std::shared_ptr<ServedModel> first_;
    std::shared_ptr<ServedModel> fallback_;
    Log log_;
    std::atomic<bool> fell_back_ = false;
};

}  // namespace browser_agent
