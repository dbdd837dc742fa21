#include "vision/models/billing.h"

namespace browser_agent {
namespace {

// On the high side for prose, and about right for lists of controls.
constexpr std::int64_t bytes_per_token = 3;
constexpr std::int64_t pixels_per_token = 750;

std::int64_t estimate_text(std::size_t bytes) {
    return static_cast<std::int64_t>(bytes) / bytes_per_token + 1;
}

std::int64_t estimate_input(const Prompt& prompt) {
    const Size picture = prompt.picture ? prompt.picture->size : Size{};
    return estimate_text(prompt.system.size() + prompt.background.size() + prompt.current.size()) +
           std::int64_t{picture.width} * picture.height / pixels_per_token;
}

}  // namespace

Usage bill(const Prompt& prompt, const Answer& answer, const std::optional<Price>& price) {
    Usage usage = answer.usage;
    usage.calls = 1;
    if (usage.output_tokens == 0 && (usage.input_tokens == 0 || answer.finish != Finish::Refused)) {
        usage.output_tokens = estimate_text(answer.text.size());
    }
    if (usage.input_tokens == 0) usage.input_tokens = estimate_input(prompt);
    usage.input_tokens = std::max(usage.input_tokens, usage.cached_tokens + usage.cache_write_tokens);
    if (!usage.cost_usd && price) usage.cost_usd = price->cost_of_call(usage);
    return usage;
}

}  // namespace browser_agent
