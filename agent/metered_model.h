// A model whose every answer is reported, so that one run can keep its own accounts of a model that many share.
#pragma once

#include <functional>
#include <memory>

#include "vision/models/model.h"

namespace browser_agent {

class MeteredModel final : public Model {
public:
    using Meter = std::function<void(const Completion&, Duration took)>;

    MeteredModel(std::shared_ptr<Model> model, Meter meter) : model_(std::move(model)), meter_(std::move(meter)) {}

    [[nodiscard]] std::string name() const override { return model_->name(); }

    [[nodiscard]] Completion ask(const PromptWriter& write, const Progress& progress) override {
        const auto start = Clock::now();
        Completion completion = model_->ask(write, progress);
        meter_(completion, elapsed_since(start));
        return completion;
    }

private:
    std::shared_ptr<Model> model_;
    Meter meter_;
};

}  // namespace browser_agent
