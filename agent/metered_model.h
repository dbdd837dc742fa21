// A model whose every call is written into a run's journal, so that the run has its own accounts of a shared model.
#pragma once

#include <memory>
#include <string>

#include "agent/journal.h"
#include "vision/models/failed_call.h"
#include "vision/models/model.h"

namespace browser_agent {

class MeteredModel final : public Model {
public:
    MeteredModel(std::shared_ptr<Model> model, std::string_view purpose, Journal& journal)
        : model_(std::move(model)), purpose_(purpose), journal_(journal) {}

    [[nodiscard]] std::string name() const override { return model_->name(); }

    [[nodiscard]] Completion ask(const PromptWriter& write, const Progress& progress) override {
        const auto start = Clock::now();
        PromptText shown;
        const auto write_and_keep = [&](const Fit& fit) {
            Prompt prompt = write(fit);
            shown = {prompt.system, prompt.background, prompt.current, prompt.picture && fit.takes_pictures};
            return prompt;
        };
        try {
            Completion completion = model_->ask(write_and_keep, progress);
            journal_.model_called(purpose_, std::move(shown), completion, elapsed_since(start));
            return completion;
        } catch (const FailedCall& failure) {
            const Completion nothing{.usage = failure.billed(), .model = name()};
            journal_.model_called(purpose_, std::move(shown), nothing, elapsed_since(start), failure.what());
            throw;
        }
    }

private:
    std::shared_ptr<Model> model_;
    std::string_view purpose_;
    Journal& journal_;
};

}  // namespace browser_agent
