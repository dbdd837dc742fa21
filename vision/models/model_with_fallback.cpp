#include "vision/models/model_with_fallback.h"

#include "base/error.h"

namespace browser_agent {

Completion ModelWithFallback::ask(const PromptWriter& write, const Progress& progress) {
    Usage billed;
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
