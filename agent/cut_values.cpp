#include "agent/cut_values.h"

#include <map>

#include "base/text.h"

namespace browser_agent {

Journal::Ending unless_value_was_cut(Journal::Ending ending, const RunResult& run, const Variables& values) {
    std::map<std::string, std::string> cut;  // The variable's name, by field.
    for (const auto& [field, asked, held] : run.field_history) {
        if (const auto earlier = cut.find(field); earlier != cut.end()) {
            const std::string& value = values.at(earlier->second);
            const std::string_view text = trim(asked);
            if (text.empty() || text == trim(value) || !value.starts_with(text)) cut.erase(earlier);
        }
        for (const auto& [name, value] : values) {
            if (contains(asked, value) && !contains(held, value)) cut[field] = name;
        }
    }
    if (ending.reason != StopReason::Done || cut.empty()) return ending;
    return {StopReason::Fail,
            fmt::format("A field did not keep all of the value of {}, so the site may have stored less than was given. "
                        "Check the site.",
                        cut.begin()->second)};
}

}  // namespace browser_agent
