#include "agent/batch/account.h"

#include <memory>

#include "vision/models/failed_call.h"

namespace browser_agent {
namespace {

class ChargedModel final : public Model {
public:
    ChargedModel(std::shared_ptr<Model> model, Account account)
        : model_(std::move(model)), account_(std::move(account)) {}

    [[nodiscard]] std::string name() const override { return model_->name(); }

    [[nodiscard]] Completion ask(const PromptWriter& write, const Progress& progress) override {
        account_.check(progress);
        try {
            Completion completion = model_->ask(write, progress);
            account_.charge(completion.usage, progress);
            return completion;
        } catch (const FailedCall& failure) {
            if (failure.billed().calls > 0) account_.charge(failure.billed(), progress);
            throw;
        }
    }

private:
    std::shared_ptr<Model> model_;
    Account account_;
};

}  // namespace

Models charged_to(const Account& account, const Models& models) {
    const auto charged = [&](const std::shared_ptr<Model>& model) {
        return model ? std::make_shared<ChargedModel>(model, account) : nullptr;
    };
    return {charged(models.main), charged(models.extraction)};
}

}  // namespace browser_agent
