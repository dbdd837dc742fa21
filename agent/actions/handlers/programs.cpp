#include "agent/actions/handlers/programs.h"

#include "agent/actions/action_scope.h"
#include "agent/actions/handlers/rows.h"

namespace browser_agent {

RunJavascriptAction::Result RunJavascriptAction::run(ActionScope& scope) const {
    if (!scope.run_program) throw Error(Code::NotPermitted, "This command runs no program as an action.");
    return std::any_cast<Result>(scope.run_program(scope));
}

std::string_view no_programs(const Resources& resources) {
    return resources.options.allow_programs ? "" : "the allowPrograms option is off";
}

std::vector<ActionSpec> program_actions() {
    return {row<RunJavascriptAction>("a program: an async function's body, which returns the result",
                                     Effect::ChangesBrowser,
                                     {.audience = Audience::Runs, .is_finding = true, .has_parts = true}, no_programs)};
}

}  // namespace browser_agent
