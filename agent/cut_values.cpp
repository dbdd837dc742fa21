#include "agent/cut_values.h"

#include <map>

#include "agent/actions/handlers/keyboard.h"
#include "base/text.h"

namespace browser_agent {

Journal::Ending unless_value_was_cut(Journal::Ending ending, const RunResult& run, const Variables& values) {
    std::map<std::string, std::string> cut;  // The variable's name, by field.
    const auto note = [&](const Outcome& outcome) {
        const auto* typed = outcome.result_of<TypeAction>();
        if (const auto earlier = typed == nullptr ? cut.end() : cut.find(typed->field); earlier != cut.end()) {
            const std::string& value = values.at(earlier->second);
            const std::string_view text = trim(typed->entry.asked);
            if (text.empty() || text == trim(value) || !value.starts_with(text)) cut.erase(earlier);
        }
        const auto& spoilt = outcome.spoilt;
        for (const auto& [name, value] : values) {
            if (spoilt && contains(spoilt->asked, value) && !contains(spoilt->held, value)) cut[spoilt->field] = name;
        }
    };
    for (const Outcome& outcome : run.initial_actions) note(outcome);
    for (const StepRecord& step : run.steps) {
        for (const Outcome& outcome : step.actions) note(outcome);
    }
    if (ending.reason != StopReason::Done || cut.empty()) return ending;
    return {StopReason::Fail,
            fmt::format("A field did not keep all of the value of {}, so the site may have stored less than was given. "
                        "Check the site.",
                        cut.begin()->second)};
}

}  // namespace browser_agent
