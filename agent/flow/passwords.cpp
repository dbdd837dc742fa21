#include "agent/flow/passwords.h"

#include <algorithm>
#include <functional>
#include <map>

#include "agent/actions/handlers/keyboard.h"
#include "agent/flow/pattern.h"
#include "base/text.h"
#include "credentials/redaction/placeholder.h"

namespace browser_agent {
namespace {

constexpr std::string_view stem = "password";

std::vector<FlowStep*> steps_of(Flow& flow) {
    std::vector<FlowStep*> steps;
    for (Branch& branch : flow.branches) {
        for (FlowStep& step : branch.steps) steps.push_back(&step);
        if (!branch.mend) continue;
        for (FlowStep& step : branch.mend->steps) steps.push_back(&step);
    }
    return steps;
}

// One that no real secret of the flow goes by.
std::string next_placeholder(Flow& flow, int& number) {
    while (true) {
        ++number;
        std::string placeholder = placeholder_for(std::string(stem) + (number == 1 ? "" : std::to_string(number)));
        const auto types_it = [&](const FlowStep* step) { return contains(to_text(step->action), placeholder); };
        if (!contains(flow.task, placeholder) && std::ranges::none_of(steps_of(flow), types_it)) return placeholder;
    }
}

void replace_words(std::string& text, std::string_view words, std::string_view replacement) {
    for (auto at = text.find(words); at != std::string::npos; at = text.find(words, at + 1)) {
        const bool is_in_placeholder = std::ranges::any_of(
            find_placeholders(text), [&](const auto& each) { return each.range.begin <= at && at < each.range.end; });
        if (!is_in_placeholder && stands_alone(text, at, at + words.size()))
            text.replace(at, words.size(), replacement);
    }
}

}  // namespace

std::string password_in(const FlowStep& step) {
    const std::string text = text_at(step.action, "text");
    const bool is_fixed = step.read.empty() && variables_in(text).empty() && find_placeholders(text).empty();
    return step.is<TypeAction>() && is_fixed ? std::string(trim(expand(text, {}))) : "";
}

bool types_secret(const FlowStep& step) {
    return step.is<TypeAction>() &&
           (!step.password.empty() || !find_placeholders(text_at(step.action, "text")).empty());
}

Flow without_passwords(Flow flow) {
    // In descending order, so that a password comes before one that is its beginning.
    std::map<std::string, std::string, std::greater<>> placeholders;
    int number = 0;
    for (FlowStep* each : steps_of(flow)) {
        FlowStep& step = *each;
        if (step.password.empty()) continue;
        if (!placeholders.contains(step.password)) placeholders[step.password] = next_placeholder(flow, number);
        const bool presses_enter = text_at(step.action, "text").ends_with('\n');
        step.action["text"] = placeholders[step.password];
        if (presses_enter) step.action["submit"] = true;
        step.password.clear();
    }
    for (const auto& [password, placeholder] : placeholders) replace_words(flow.task, password, placeholder);
    return flow;
}

bool stands_for_password(std::string_view text) {
    const auto found = find_placeholders(text);
    return found.size() == 1 && found[0].range == ByteRange{0, text.size()} && found[0].name.starts_with(stem);
}

}  // namespace browser_agent
