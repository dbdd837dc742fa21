#include "agent/flow/branches.h"

#include <fmt/format.h>

#include <algorithm>

#include "agent/flow/start_page.h"
#include "base/text.h"

namespace browser_agent {
namespace {

// Empty if the row has the values of `proven`.
std::string objection_to(const Row& row, const Flow& flow, const Variables& proven, bool tries_blanks) {
    for (const std::string& name : flow.variables) {
        const std::string* value = find_variable(row.values, name);
        if (value == nullptr) return fmt::format("The flow needs a value for {}.", name);
        const std::string* recorded = find_variable(proven, name);
        if (recorded == nullptr && trim(*value).empty() && !tries_blanks)
            return fmt::format("The flow has no steps for an empty {}.", name);
        if (recorded != nullptr && *recorded != *value) {
            return fmt::format(
                "The flow holds only where {} is {}: its steps do not show what another value would change.", name,
                in_quotes(*recorded));
        }
    }
    const std::string* start = find_variable(proven, start_page_name);
    if (start != nullptr && *start != row.start_url && *start != without_origin(row.start_url))
        return fmt::format("The flow holds only from the start page {}, on which its steps rest.", *start);
    return "";
}

std::vector<Variables> limits_of(const Branch& branch) {
    return branch.only_for.empty() ? std::vector<Variables>(1) : branch.only_for;
}

}  // namespace

const Branch* branch_for(const Flow& flow, const Row& row, bool tries_blanks) {
    const Branch* best = nullptr;
    std::size_t most = 0;
    for (const Branch& branch : flow.branches) {
        for (const Variables& proven : limits_of(branch)) {
            if ((best != nullptr && proven.size() <= most) || !objection_to(row, flow, proven, tries_blanks).empty())
                continue;
            best = &branch;
            most = proven.size();
        }
    }
    return best;
}

std::string why_no_branch(const Flow& flow, const Row& row) {
    const std::vector<Variables> limits = limits_of(flow.branches.at(0));
    if (flow.branches.size() == 1 && limits.size() == 1) return objection_to(row, flow, limits[0], false);
    return "None of the flow's branches was recorded with these values.";
}

}  // namespace browser_agent
