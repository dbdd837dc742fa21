#include "agent/actions/action_scope.h"
#include "agent/actions/table.h"
#include "base/schema.h"
#include "base/subprocess.h"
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

std::string tool(ActionScope& scope, const Json& fields) {
    const ToolOption& option = tool_named(scope.resources.options, text_at(fields, "name"));
    const Json arguments = fields.value("args", Json::object());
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

std::string_view no_tools(const Resources& resources) {
    return resources.options.tools.empty() ? "no tools are configured" : "";
}

std::string ask_user(ActionScope& scope, const Json& fields) {
    const auto answer =
        scope.resources.ask_person(fmt::format("The agent asks: {}", text_at(fields, "question")), scope.progress);
    if (!answer) throw Error(Code::ApprovalDenied, "The user is no longer there.");
    scope.outcome.moved_on = true;  // They may have used the browser meanwhile.
    scope.outcome.from_user = scope.resources.secrets.redactor().redact(*answer);
    return "The user answered.";
}

std::string_view nobody_there(const Resources& resources) {
    return resources.ask_person ? "" : "nobody is there to answer";
}

}  // namespace

std::vector<ActionSpec> outside_actions() {
    using enum FieldType;
    return {{"tool",
             "calls one of the tools below",
             {{"name", Text, true}, {"args", Object}},
             Effect::ChangesBrowser,
             tool,
             no_tools},
            {"ask_user",
             "for a missing fact or an approval, or to have a CAPTCHA solved",
             {{"question", Text, true}},
             Effect::Looks,
             ask_user,
             nobody_there}};
}

}  // namespace browser_agent
