#include "agent/actions/action_scope.h"
#include "agent/actions/table.h"
#include "base/schema.h"

namespace browser_agent {
namespace {

Json checked_result(const Json& given, const Json& schema) {
    if (schema.is_null()) return given.is_string() ? given : Json(to_text(given));
    std::string violations = schema_violations(schema, given);
    if (violations.empty()) return given;
    // Models often give the value as JSON text.
    if (const auto parsed = given.is_string() ? parse_json(given.get<std::string>()) : std::nullopt) {
        violations = schema_violations(schema, *parsed);
        if (violations.empty()) return *parsed;
    }
    throw Error(Code::InvalidAction, "The result does not satisfy the schema. {}", violations);
}

std::string done(ActionScope& scope, const Json& fields) {
    scope.outcome.verdict = Verdict{true, checked_result(fields["result"], scope.resources.options.output_schema)};
    return "";
}

std::string fail(ActionScope& scope, const Json& fields) {
    scope.outcome.verdict = Verdict{false, text_at(fields, "reason", "The model gave up without a reason.")};
    return "";
}

}  // namespace

std::vector<ActionSpec> ending_actions() {
    return {
        {"done", "ends the task, with the whole answer", {{"result", FieldType::Result, true}}, Effect::Looks, done},
        {"fail",
         "ends a task that cannot be done, saying why and how far you got",
         {{"reason", FieldType::Text}},
         Effect::Looks,
         fail}};
}

}  // namespace browser_agent
