#include "base/json/schema.h"

#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"

namespace browser_agent {
namespace {

using Adapter = valijson::adapters::NlohmannJsonAdapter;

constexpr std::size_t most_violations = 5;

// The library repeats each violation for every object and list around it.
bool only_points_inward(std::string_view description) {
    return description.starts_with("Failed to validate against schema associated") ||
           description.starts_with("Failed to validate item");
}

}  // namespace

std::string schema_violations(const Json& schema, const Json& value) {
    valijson::Schema parsed;
    valijson::ValidationResults results;
    try {
        valijson::SchemaParser().populateSchema(Adapter(nlohmann::json::parse(to_text(schema))), parsed);
        if (valijson::Validator().validate(parsed, Adapter(nlohmann::json::parse(to_text(value))), &results)) return "";
    } catch (const std::exception& error) {
        throw Error(Code::BadInput, "The schema cannot be used: {}", error.what());
    }
    std::vector<std::string> violations;
    for (const auto& violation : results) {
        if (only_points_inward(violation.description) || violations.size() == most_violations) continue;
        const std::vector<std::string> path(violation.context.begin() + 1, violation.context.end());
        violations.push_back(path.empty() ? violation.description
                                          : fmt::format("At {}: {}", join(path, ""), violation.description));
    }
    return violations.empty() ? "It does not match." : join(violations, " ");
}

}  // namespace browser_agent
