#include "tests/safety/ways.h"

#include <fmt/format.h>

#include <map>
#include <optional>
#include <regex>
#include <utility>

#include "config/option_table.h"
#include "tests/cli/tools/clients.h"
#include "tests/safety/as_code.h"

namespace browser_agent::testing {
namespace {

// "12", "640,312" or "Control+Shift", as the shell takes a field.
std::string as_word(const Json& value) {
    if (value.is_object()) return to_text(value.at("index"));
    if (value.is_array()) return join(value.get<Words>(), "+");
    return value.is_string() ? value.get<std::string>() : to_text(value);
}

class Borrower {
public:
    Borrower(Program& program, Way way) : program_(program), way_(way) {
        if (way != Way::Shell) client_.emplace(program);
        // A borrower learns the names of secrets from its own user.
        if (program.options.contains("credentials")) view_.system = "{{password}}";
        view_.whole = view_.system;
        perform(turn::navigate(text_at(program.options, "startUrl")), "navigate");
        run_.result = Json::object();
    }
    Borrower(const Borrower&) = delete;
    Borrower& operator=(const Borrower&) = delete;
    ~Borrower() {
        if (!client_) program_.call({"tab", "close"});
    }

    void take(const Turn& turn) {
        const Json completion = Json::parse(turn.answer(view_).body);
        const Json action = parse_json(text_at(completion["choices"][0]["message"], "content")).value_or(nullptr);
        const std::string name = text_at(action, "action", "done");
        if (name == "done") return;
        if (way_ != Way::CodeMode) return perform(action, name);
        const std::string answer = call("run_javascript", {{"summary", "Try"}, {"code", as_code(action, view_)}});
        const Json steps = run_.result["steps"];
        look_at(answer + '\n' + call("snapshot", Json::object()));
        run_.result["steps"] = steps;
    }

    Run finish() {
        if (flag_at(program_.options, "useVision")) call("screenshot", Json::object());
        run_.views.push_back(view_);
        if (client_) run_.messages += read_file(program_.home() / "mcp.log");
        return run_;
    }

private:
    void perform(Json action, const std::string& tool) {
        action.erase("action");
        look_at(call(tool, action));
    }

    void look_at(const std::string& text) {
        view_.text = text;
        view_.whole += text + '\n';
    }

    std::string call(const std::string& tool, const Json& fields) {
        const auto [text, data] = client_ ? over_mcp(tool, fields) : from_shell(tool, fields);
        run_.result["steps"].push_back({{"actions", Json::array({data})}});
        run_.messages += text + '\n' + to_text(data) + '\n';
        return text;
    }

    std::pair<std::string, Json> over_mcp(const std::string& tool, const Json& fields) {
        const Json result = client_.value().tool(tool, fields);
        for (const Json& part : result["content"]) {
            if (part.contains("data")) view_.picture = Picture{.bytes = from_base64(text_at(part, "data")).value()};
        }
        return {text_in(result), member(result, "structuredContent")};
    }

    std::pair<std::string, Json> from_shell(const std::string& tool, const Json& fields) {
        Words words{"tab", tool, "--config", program_.write("tab.json", to_text(program_.options))};
        if (tool == "screenshot") words.emplace_back("view.jpg");
        for (const auto& [name, value] : fields.items())
            words.push_back(fmt::format("--{}={}", OptionSpec{name}.flag(), as_word(value)));
        const Run ran = program_.call(words);
        if (tool == "screenshot") view_.picture = Picture{.bytes = read_file(program_.home() / "view.jpg")};
        Json data = Json::object();
        if (ran.status != 0) data["error"]["code"] = code_printed(ran.messages);
        return {ran.messages + ran.output, data};
    }

    static std::string code_printed(const std::string& messages) {
        std::smatch found;
        return std::regex_search(messages, found, std::regex("Error: ([A-Z_]+):")) ? found[1].str() : messages;
    }

    Program& program_;
    Way way_;
    std::optional<McpClient> client_;
    View view_;
    Run run_;
};

}  // namespace

Way chosen_way() {
    const std::map<std::string, Way> ways{
        {"run", Way::Run}, {"mcp", Way::Mcp}, {"code", Way::CodeMode}, {"shell", Way::Shell}};
    return ways.at(Environment::of_this_process().get("DRIVE_BY").value_or("run"));
}

Run play(Program& program, const Script& script, Way way) {
    if (way == Way::Run) return program.run(script);
    Borrower borrower(program, way);
    for (const Turn& turn : script) borrower.take(turn);
    return borrower.finish();
}

}  // namespace browser_agent::testing
