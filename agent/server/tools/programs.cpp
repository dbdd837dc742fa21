#include "agent/code_mode/script.h"
#include "agent/server/tool_call.h"
#include "agent/server/tools.h"
#include "base/text.h"
#include "vision/observation/fence.h"

namespace browser_agent {
namespace {

constexpr std::size_t longest_summary = 160;

ToolAnswer documentation(ToolCall& /*call*/) {
    return {.text = std::string(script_documentation()),
            .data = {{"documentation", script_documentation()}},
            .quotes_page = false};
}

ScriptResult run_program(ToolCall& call) {
    const std::string summary(trim(text_at(call.fields, "summary")));
    if (summary.empty() || characters(summary).size() > longest_summary)
        throw Error(Code::InvalidAction, "summary says what the program is for, in 1 to {} characters.",
                    longest_summary);
    Script script{text_at(call.fields, "code")};
    if (call.fields.contains("timeoutMs")) script.timeout = Duration(integer_at(call.fields, "timeoutMs"));
    BrowserSession& browser = call.browser_or_new();
    for (const Json& value : member(call.fields, "args"))
        script.args.push_back(browser.resources().secrets.redactor().redact(value.get<std::string>()));
    browser.resources().log.info("Program: {}", in_quotes(browser.resources().secrets.redactor().redact(summary)));
    return run_script(script, call.tool_server.sandbox(), browser.dispatcher(), browser, call.progress);
}

ToolAnswer run_javascript(ToolCall& call) {
    ScriptResult result = run_program(call);
    Json told = Json::object();
    for (const auto& [name, value] : result.output.items()) {
        if (name == "value" || !value.empty()) told[name] = value;
    }
    ToolAnswer answer{
        .text = fenced("results", escaped(to_text(told))), .data = result.output, .pictures = std::move(result.images)};
    if (result.failed()) answer.error = result.error();
    return answer;
}

}  // namespace

std::vector<ToolSpec> script_tools() {
    using enum FieldType;
    return {
        {{"documentation", "", {}, Effect::Looks},
         "Gives the rest of run_javascript's API",
         documentation,
         Scope::None},
        {{"run_javascript",
          "",
          {{"summary", Text, true}, {"code", Text, true}, {"timeoutMs", Integer}, {"args", Texts}},
          Effect::ChangesBrowser,
          no_programs},
         "Runs an async function's body, with no DOM or fetch. Await each call, up to 256, of `tab`, a Playwright page "
         "without evaluate (tab.locator('tr').allInnerTexts() gives tab-separated cells), files.rows(name), "
         "files.read(name), files.write(name, textOrRows). summary says what for. timeoutMs, up to 30000, counts no "
         "waits",
         run_javascript,
         Scope::AnyConnection}};
}

}  // namespace browser_agent
