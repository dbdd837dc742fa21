#include "agent/actions/handlers/ending.h"

#include "agent/actions/action_scope.h"
#include "agent/actions/handlers/rows.h"
#include "base/json/schema.h"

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

struct FailAction {
    static constexpr std::string_view name = "fail";
    std::optional<std::string> reason;

    BoundFields fields() { return {{"reason", &reason}}; }
    void run(ActionScope& scope) const {
        scope.outcome.verdict = Verdict{false, reason.value_or("The model gave up without a reason.")};
    }
};

}  // namespace

void DoneAction::run(ActionScope& scope) const {
    scope.outcome.verdict = Verdict{true, checked_result(result, scope.resources.options.output_schema)};
}

std::vector<ActionSpec> ending_actions() {
    constexpr ActionTraits ending{.audience = Audience::Runs, .in_flows = FlowRole::LeftOut, .ends_task = true};
    return {row<DoneAction>("ends the task, with the whole answer", Effect::Looks, ending),
            row<FailAction>("ends a task that cannot be done, saying why and how far you got", Effect::Looks, ending)};
}

}  // namespace browser_agent
