#include "agent/batch/outage.h"

#include <memory>
#include <optional>

#include "vision/models/failed_call.h"

namespace browser_agent {
namespace {

// The call ends this long before the run's time does, so that the result blames the model and not the task.
constexpr Duration margin = 1s;

class PatientModel final : public Model {
public:
    PatientModel(std::shared_ptr<Model> model, OutageRules rules)
        : model_(std::move(model)), rules_(std::move(rules)) {}

    [[nodiscard]] std::string name() const override { return model_->name(); }

    [[nodiscard]] Completion ask(const PromptWriter& write, const Progress& progress) override {
        try {
            return model_->ask(write, progress);
        } catch (const FailedCall& failure) {
            if (!failure.is_outage() || !rules_.is_worth_waiting()) throw;
            rules_.log.warn("{} A job keeps its page and waits for the model, for up to {} more minutes.",
                            failure.what(), std::chrono::ceil<std::chrono::minutes>(progress.remaining()).count());
            return wait_out(failure, write, progress.until(progress.deadline() - margin));
        }
    }

private:
    Completion wait_out(const FailedCall& outage, const PromptWriter& write, const Progress& progress) {
        Usage billed = outage.billed();
        try {
            while (true) {
                progress.pause(rules_.interval);
                auto completion = ask_again(write, billed, progress);
                if (!completion) continue;
                rules_.log.info("The model is back, and the job goes on.");
                completion->usage += billed;
                if (!completion->shares.empty()) completion->shares.back().usage += billed;
                return std::move(*completion);
            }
        } catch (const Error& error) {
            if (error.code() != Code::Timeout) throw FailedCall(error, {{name(), billed}});
            rules_.on_outlasted();
            throw FailedCall(Error(Code::ModelUnavailable, "{} It did not come back within --timeout.", outage.what()),
                             {{name(), billed}});
        }
    }

    // Nothing while the outage lasts.
    std::optional<Completion> ask_again(const PromptWriter& write, Usage& billed, const Progress& progress) {
        try {
            return model_->ask(write, progress);
        } catch (const FailedCall& failure) {
            billed += failure.billed();
            if (!failure.is_outage()) throw;
            return std::nullopt;
        }
    }

    std::shared_ptr<Model> model_;
    OutageRules rules_;
};

}  // namespace

Models with_patience(const OutageRules& rules, const Models& models) {
    const auto patient = [&](const std::shared_ptr<Model>& model) {
        return model ? std::make_shared<PatientModel>(model, rules) : nullptr;
    };
    return {patient(models.main), patient(models.extraction)};
}

}  // namespace browser_agent
