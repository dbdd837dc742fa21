#include "vision/models/model_with_fallback.h"

#include "base/error.h"
#include "vision/models/failed_call.h"

namespace browser_agent {

Completion ModelWithFallback::ask(const PromptWriter& write, const Progress& progress) {
    std::vector<ModelUsage> shares;
    try {
        Completion completion = ask_each(write, shares, progress);
        completion.usage = total_of(shares);
        completion.shares = std::move(shares);
        return completion;
    } catch (const Error& error) {
        throw FailedCall(error, std::move(shares));
    }
}

Completion ModelWithFallback::ask_each(const PromptWriter& write, std::vector<ModelUsage>& shares,
                                       const Progress& progress) {
    const auto ask_one = [&](ServedModel& model, Fallback fallback) {
        return model.ask(write, fallback, shares.emplace_back(ModelUsage{model.name()}).usage, progress);
    };
    if (!fallback_ || fallback_ == first_) return ask_one(*first_, Fallback::None);
    if (!fell_back_) {
        try {
            Completion completion = ask_one(*first_, Fallback::Ready);
            if (completion.finish != Finish::Refused || completion.asked_for_reasoning) return completion;
            // A refusal is of one page, so the next question and the other runs stay with the first model.
            log_.warn("{} refused ({}). Asking {}.", first_->name(), completion.text, fallback_->name());
        } catch (const Error& error) {
            if (error.code() != Code::ModelUnavailable) throw;
            if (!fell_back_.exchange(true)) log_.warn("{} takes over: {}", fallback_->name(), error.what());
        }
    }
    return ask_one(*fallback_, Fallback::None);
}

}  // namespace browser_agent
