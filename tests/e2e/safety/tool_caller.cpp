#include "tests/e2e/safety/tool_caller.h"

#include <fmt/format.h>

#include <regex>

#include "config/option_table.h"

namespace browser_agent::testing {
namespace {

// "12", "640,312" or "Control+Shift", as the shell takes a field.
std::string as_word(const Json& value) {
    if (value.is_object()) return to_text(value.at("index"));
    if (value.is_array()) return join(value.get<Words>(), "+");
    return value.is_string() ? value.get<std::string>() : to_text(value);
}

std::string code_printed(const std::string& messages) {
    std::smatch found;
    return std::regex_search(messages, found, std::regex("Error: ([A-Z_]+):")) ? found[1].str() : messages;
}

}  // namespace

ToolCaller::ToolCaller(Program& program, Way way)
    : program_(program), config_(program.write("tab.json", to_text(program.options))) {
    if (way != Way::Shell) client_.emplace(program);
}

ToolCaller::~ToolCaller() {
    if (!client_) program_.call({"tab", "close"});
}

ToolCaller::Answer ToolCaller::call(const std::string& tool, const Json& fields) {
    return client_ ? over_mcp(tool, fields) : from_shell(tool, fields);
}

std::string ToolCaller::log() const {
    return client_ ? read_file(program_.home() / "mcp.log") : "";
}

ToolCaller::Answer ToolCaller::over_mcp(const std::string& tool, const Json& fields) {
    const Json result = client_.value().tool(tool, fields);
    for (const Json& part : result["content"]) {
        if (part.contains("data")) picture = Picture{.bytes = from_base64(text_at(part, "data")).value()};
    }
    return {text_in(result), data_in(result)};
}

ToolCaller::Answer ToolCaller::from_shell(const std::string& tool, const Json& fields) {
    Words words{"tab", tool, "--config", config_};
    if (tool == "screenshot") words.emplace_back("view.jpg");
    for (const auto& [name, value] : fields.items())
        words.push_back(fmt::format("--{}={}", OptionSpec{name}.flag(), as_word(value)));
    const Run ran = program_.call(words);
    if (tool == "screenshot") picture = Picture{.bytes = read_file(program_.home() / "view.jpg")};
    Json data = Json::object();
    if (ran.status != 0) data["error"]["code"] = code_printed(ran.messages);
    return {ran.messages + ran.output, data};
}

}  // namespace browser_agent::testing
