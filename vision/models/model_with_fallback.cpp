#include "vision/models/model_with_fallback.h"

#include "base/error.h"
#include "vision/models/failed_call.h"

namespace browser_agent {

Completion ModelWithFallback::ask(const PromptWriter& write, const Progress& progress) {
    std::vector<Share> shares;
    try {
        Completion completion = ask_each(write, shares, progress);
        completion.usage = total_of(shares);
        completion.shares = std::move(shares);
        return completion;
    } catch (const Error& error) {
        throw FailedCall(error, std::move(shares));
    }
}

Completion ModelWithFallback::ask_each(const PromptWriter& write, std::vector<Share>& shares,
                                       const Progress& progress) {
    const auto ask_one = [&](ServedModel& model) {
        return model.ask(write, shares.emplace_back(Share{model.name()}).usage, progress);
    };
    if (!fell_back_) {
        try {
            return ask_one(*first_);
        } catch (const Error& error) {
            if (error.code() != Code::ModelUnavailable || !fallback_ || fallback_ == first_) throw;
            if (!fell_back_.exchange(true)) log_.warn("{} takes over: {}", fallback_->name(), error.what());
        }
    }
    return ask_one(*fallback_);
}

}  // namespace browser_agent
