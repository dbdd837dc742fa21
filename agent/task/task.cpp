#include "agent/task/task.h"

#include <algorithm>

#include "base/text.h"
#include "config/credential.h"
#include "credentials/literal.h"
#include "credentials/redaction/placeholder.h"

namespace browser_agent {
namespace {

bool names_secret(std::string_view text, std::string_view name) {
    return std::ranges::any_of(find_placeholders(text),
                               [&](const Placeholder& each) { return same_secret_name(each.name, name); });
}

}  // namespace

std::string Task::with_values_literal(std::string_view typed) const {
    const auto stems_from_value = [&](std::string_view name) {
        if (!names_secret(text, name)) return names_secret(words(), name);
        // The operator speaks of that secret too, so it takes the whole of a value to tell the two apart.
        return std::ranges::any_of(variables_in(text), [&](const std::string& variable) {
            const std::string* value = find_variable(variables, variable);
            return value != nullptr && names_secret(*value, name) && contains(typed, trim(*value));
        });
    };
    std::string marked;
    std::size_t done = 0;
    for (const Placeholder& placeholder : find_placeholders(typed)) {
        if (!stems_from_value(placeholder.name)) continue;
        const auto [begin, end] = placeholder.range;
        marked.append(typed.substr(done, begin - done)).append(marked_literal(typed.substr(begin, end - begin)));
        done = end;
    }
    return marked.append(typed.substr(done));
}

}  // namespace browser_agent
