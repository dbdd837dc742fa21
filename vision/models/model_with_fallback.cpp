#include "vision/models/model_with_fallback.h"

#include "base/error.h"
#include "vision/models/failed_call.h"

namespace browser_agent {

Completion ModelWithFallback::ask(const PromptWriter& write, const Progress& progress) {
    Usage billed;
    try {
        return ask_each(write, billed, progress);
    } catch (const Error& error) {
        throw FailedCall(error, billed);
    }
}

Completion ModelWithFallback::ask_each(const PromptWriter& write, Usage& billed, const Progress& progress) {
    if (!fell_back_) {
        try {
            return first_->ask(write, billed, progress);
        } catch (const Error& error) {
            if (error.code() != Code::ModelUnavailable || !fallback_ || fallback_ == first_) throw;
            if (!fell_back_.exchange(true)) log_.warn("{} takes over: {}", fallback_->name(), error.what());
        }
    }
    return fallback_->ask(write, billed, progress);
}

}  // namespace browser_agent
