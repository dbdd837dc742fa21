// A language model as the loop sees it. Providers, retries, fallback and prices stay behind this interface.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "base/progress.h"
#include "base/size.h"
#include "vision/models/usage.h"
#include "vision/picture.h"

namespace browser_agent {

// What the model that is about to be asked can take.
struct PromptLimits {
    bool takes_pictures = true;
    Size points;           // The model's coordinates for the viewport's far corner.
    int shrink_level = 0;  // Rises each time the prompt overflowed the model's context.
};

struct Prompt {
    std::string system;               // The same for a whole run, so that it can be cached.
    std::string background;           // The first user message: the task and the history. May be empty.
    std::string current;              // The last user message.
    std::optional<Picture> picture;   // Goes with `current`, at the viewport's size; scaled here as the model needs.
    Json reply_schema;                // Plain JSON Schema, or null for free text.
    bool picture_is_of_file = false;  // It has a size of its own, which it keeps, and no points are taken from it.
};

enum class Finish : std::uint8_t { Complete, CutOff, Refused };

// What one model billed for a call.
struct ModelUsage {
    std::string model;
    Usage usage;
};

struct Completion {
    std::string text;  // For a refusal, the reason given.
    Finish finish = Finish::Complete;
    Usage usage;
    std::string model;                 // "provider/model" of whichever answered.
    Size points;                       // As in the PromptLimits that the answered prompt was written for.
    std::vector<ModelUsage> shares;    // Of `usage`, in the order of asking: two if the fallback took over midway.
    bool asked_for_reasoning = false;  // It was refused for that.
};

// Called again whenever the PromptLimits changes: after a fallback, a rejected picture or an overflow.
using PromptWriter = std::function<Prompt(const PromptLimits&)>;

// Safe to share between runs on different threads.
class Model {
public:
    virtual ~Model() = default;

    [[nodiscard]] virtual std::string name() const = 0;

    // Passing faults are retried. Throws ModelUnavailable, BudgetSpent, or what `progress` throws.
    [[nodiscard]] virtual Completion ask(const PromptWriter& write, const Progress& progress) = 0;
};

}  // namespace browser_agent
