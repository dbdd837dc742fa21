// A model whose every call is written into a run's journal, so that the run has its own accounts of a shared model.
#pragma once

#include <memory>
#include <string>

#include "agent/record/journal.h"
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
        const auto write_and_keep = [&](const PromptLimits& fit) {
            Prompt prompt = write(fit);
            shown = {prompt.system, prompt.background, prompt.current, prompt.picture && fit.takes_pictures};
            return prompt;
        };
        try {
            Completion completion = model_->ask(write_and_keep, progress);
            note(shown, completion, elapsed_since(start));
            return completion;
        } catch (const FailedCall& failure) {
            note(shown, {.shares = failure.shares()}, elapsed_since(start), failure.what());
            throw;
        }
    }

private:
    // What a model billed before its fallback took over is a failed call of its own.
    void note(const PromptText& shown, Completion completion, Duration took, std::string_view failure = {}) {
        if (const auto& shares = completion.shares; !shares.empty()) {
            if (shares.size() > 1 && shares.front().usage.calls > 0) {
                const Completion nothing{.usage = shares.front().usage, .model = shares.front().model};
                journal_.model_called(purpose_, shown, nothing, 0ms, "The fallback model took over.");
            }
            completion.usage = shares.back().usage;
            completion.model = shares.back().model;
        }
        journal_.model_called(purpose_, shown, completion, took, failure);
    }

    std::shared_ptr<Model> model_;
    std::string_view purpose_;
    Journal& journal_;
};

}  // namespace browser_agent
