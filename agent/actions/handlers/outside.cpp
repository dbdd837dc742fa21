#include "agent/actions/handlers/outside.h"

#include "agent/actions/action_scope.h"
#include "agent/actions/handlers/rows.h"
#include "base/json/schema.h"
#include "base/os/subprocess.h"
#include "base/text.h"

namespace browser_agent {
namespace {

// In bytes. At least twice as much is read, so that a secret at the cut is still known.
constexpr std::size_t tool_output_limit = 16'000;
constexpr std::size_t complaint_limit = 2000;

std::string redacted_start(std::string_view text, std::size_t bytes, const Redactor& redactor) {
    for (const auto& [begin, end] : redactor.find(text)) {
        if (begin < bytes && bytes < end) bytes = begin;
    }
    return redactor.redact(trim(prefix_of(text, bytes)));
}

const ToolOption& tool_named(const Options& options, const std::string& name) {
    std::vector<std::string> names;
    for (const ToolOption& tool : options.tools) {
        if (tool.name == name) return tool;
        names.push_back(tool.name);
    }
    throw Error(Code::NotFound, "There is no tool {}. The tools are {}.", in_quotes(name), join(names, ", "));
}

CommandResult run_tool(const ToolOption& tool, const Json& arguments, const ActionScope& scope) {
    try {
        return run_command({tool.command, scope.resources.environment}, to_text(arguments) + '\n',
                           2 * tool_output_limit, scope.progress.within(tool.timeout));
    } catch (const Error& error) {
        if (error.code() == Code::NotFound) throw Error(Code::ToolFailed, "{}", error.what());
        if (error.code() != Code::Timeout) throw;
        throw Error(Code::Timeout, "{} was stopped after {} s.", tool.name,
                    std::chrono::duration<double>(tool.timeout).count())
            .with(Committed::Unknown);
    }
}

std::string_view no_tools(const Resources& resources) {
    return resources.options.tools.empty() ? "no tools are configured" : "";
}

struct AskUserAction {
    static constexpr std::string_view name = "ask_user";
    std::string question;

    BoundFields fields() { return {{"question", &question}}; }

    std::string run(ActionScope& scope) const {
        const Redactor& redactor = scope.resources.secrets.redactor();
        const auto answer = scope.resources.ask_person("The agent asks: " + redactor.redact(question), scope.progress);
        if (!answer) throw Error(Code::ApprovalDenied, "The user is no longer there.");
        scope.outcome.ends_list = true;  // They may have used the browser meanwhile.
        scope.outcome.user_answer = redactor.redact(*answer);
        return "The user answered.";
    }
};

std::string_view nobody_there(const Resources& resources) {
    return resources.ask_person ? "" : "nobody is there to answer";
}

}  // namespace

std::string ToolAction::run(ActionScope& scope) const {
    const ToolOption& option = tool_named(scope.resources.options, tool);
    const Json arguments = args.value_or(Json::object());
    if (const auto violations = option.parameters.is_null() ? "" : schema_violations(option.parameters, arguments);
        !violations.empty()) {
        throw Error(Code::InvalidAction, "args does not fit the parameters of {}. {}", option.name, violations);
    }
    const CommandResult result = run_tool(option, arguments, scope);
    const Redactor& redactor = scope.resources.secrets.redactor();
    if (result.status != 0) {
        throw Error(Code::ToolFailed, "{} exited with status {}: {}", option.name, result.status,
                    redacted_start(result.errors.empty() ? result.output : result.errors, complaint_limit, redactor))
            .with(Committed::Unknown);
    }
    const std::string output = redacted_start(result.output, tool_output_limit, redactor);
    if (result.output.size() > tool_output_limit)
        return fmt::format("{}\n(Output past {} bytes was dropped.)", output, tool_output_limit);
    return output.empty() ? "It printed nothing." : output;
}

std::vector<ActionSpec> outside_actions() {
    return {row<ToolAction>("calls one of the tools below", Effect::ChangesBrowser,
                            {.audience = Audience::Runs, .is_finding = true}, no_tools),
            row<AskUserAction>("for a missing fact or an approval, or to have a CAPTCHA solved", Effect::Looks,
                               {.audience = Audience::Runs, .in_flows = FlowRole::NeedsPerson}, nobody_there)};
}

}  // namespace browser_agent
