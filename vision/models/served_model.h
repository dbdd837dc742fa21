// One model at one server: asks until it answers, and learns what the server does not take.
#pragma once

#include <atomic>
#include <memory>
#include <variant>

#include "base/log.h"
#include "vision/models/back_off.h"
#include "vision/models/budget.h"
#include "vision/models/context_size.h"
#include "vision/models/dialect.h"
#include "vision/models/endpoint.h"
#include "vision/models/fault.h"
#include "vision/models/picture_scale.h"
#include "vision/models/prices.h"
#include "vision/models/retries.h"

namespace browser_agent {

class LocalServer;

// Safe to share between threads.
class ServedModel {
public:
    struct Setup {
        Endpoint endpoint;
        PictureScale scale;
        std::optional<Price> price;
        std::string reasoning_effort;
        bool least_reasoning = false;
        Duration timeout;
        std::shared_ptr<Budget> budget;
        std::shared_ptr<LocalServer> local_server;  // If this program started one for it.
        Log log;
    };

    ServedModel(Setup setup, const Environment& environment) : setup_(std::move(setup)), http_(environment) {}

    [[nodiscard]] std::string name() const { return setup_.endpoint.name(); }

    // As Model::ask. Adds every billed attempt to `billed`, also when it throws, and returns that sum as the usage.
    [[nodiscard]] Completion ask(const PromptWriter& write, Fallback fallback, Usage& billed, const Progress& progress);

private:
    struct Question;

    [[nodiscard]] Call prepare(const PromptWriter& write, const PromptLimits& fit) const;
    [[nodiscard]] std::variant<Answer, Fault> attempt(const Call& call, OptionalParameters& extras, Usage& billed,
                                                      const Progress& progress);
    [[nodiscard]] bool adapt(Question& question, const Fault& fault, const OptionalParameters& extras) const;
    [[nodiscard]] bool drop_blamed_extra(Question& question, const Fault& fault,
                                         const OptionalParameters& extras) const;
    void back_off_or_give_up(Question& question, const Fault& fault);
    void remember(const Question& question);

    const Setup setup_;
    HttpClient http_;
    BackOff back_off_;
    std::atomic<bool> has_answered_ = false;
    std::mutex mutex_;
    OptionalParameters::Names dropped_;
    std::int64_t context_tokens_ = smallest_context;  // The largest that has worked.
};

}  // namespace browser_agent
