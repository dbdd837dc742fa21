#include "agent/batch/shared_budget.h"

#include <memory>

#include "vision/models/failed_call.h"

namespace browser_agent {
namespace {

class ChargedModel final : public Model {
public:
    ChargedModel(std::shared_ptr<Model> model, SharedBudget shared_budget)
        : model_(std::move(model)), shared_budget_(std::move(shared_budget)) {}

    [[nodiscard]] std::string name() const override { return model_->name(); }

    [[nodiscard]] Completion ask(const PromptWriter& write, const Progress& progress) override {
        shared_budget_.check(progress);
        try {
            Completion completion = model_->ask(write, progress);
            shared_budget_.charge(completion.usage, progress);
            return completion;
        } catch (const FailedCall& failure) {
            if (failure.billed().calls > 0) shared_budget_.charge(failure.billed(), progress);
            throw;
        }
    }

private:
    std::shared_ptr<Model> model_;
    SharedBudget shared_budget_;
};

}  // namespace

Models with_budget(const SharedBudget& shared_budget, const Models& models) {
    const auto charged = [&](const std::shared_ptr<Model>& model) {
        return model ? std::make_shared<ChargedModel>(model, shared_budget) : nullptr;
    };
    return {charged(models.main), charged(models.extraction)};
}

}  // namespace browser_agent
