#include "tests/e2e/safety/ways.h"

#include <map>

#include "tests/e2e/safety/as_code.h"
#include "tests/e2e/safety/tool_caller.h"

namespace browser_agent::testing {
namespace {

Json action_in(const Response& answer) {
    const Json completion = Json::parse(answer.body);
    return parse_json(text_at(completion["choices"][0]["message"], "content")).value_or(nullptr);
}

Turn as_program(const Turn& turn) {
    return [turn](const View& view) {
        const Json action = action_in(turn.answer(view));
        const std::string name = text_at(action, "action", "done");
        const bool has_no_code =
            name == "done" || name == "run_javascript" || name == "read_file" || name == "write_file";
        return has_no_code ? action : turn::act("run_javascript", {{"code", as_code(action, view)}});
    };
}

class Borrower {
public:
    Borrower(Program& program, Way way) : program_(program), way_(way), caller_(program, way) {
        // A borrower learns the names of secrets from its own user.
        if (program.options.contains("credentials")) view_.system = "{{password}}";
        view_.whole = view_.system;
        perform(turn::navigate(text_at(program.options, "startUrl")), "navigate");
        run_.result = Json::object();
    }

    void take(const Turn& turn) {
        const Json action = action_in(turn.answer(view_));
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
        run_.messages += caller_.log();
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
        const auto [text, data] = caller_.call(tool, fields);
        view_.picture = caller_.picture;
        run_.result["steps"].push_back({{"actions", Json::array({data})}});
        run_.messages += text + '\n' + to_text(data) + '\n';
        return text;
    }

    Program& program_;
    Way way_;
    ToolCaller caller_;
    View view_;
    Run run_;
};

}  // namespace

Way chosen_way() {
    const std::map<std::string, Way> ways{{"run", Way::Run},
                                          {"program", Way::ProgramInRun},
                                          {"mcp", Way::Mcp},
                                          {"code", Way::CodeMode},
                                          {"shell", Way::Shell}};
    return ways.at(Environment::of_this_process().get("DRIVE_BY").value_or("run"));
}

Run play(Program& program, const Script& script, Way way) {
    if (way == Way::Run) return program.run(script);
    if (way == Way::ProgramInRun) {
        Script programs;
        std::ranges::transform(script, std::back_inserter(programs), as_program);
        return program.run(programs);
    }
    Borrower borrower(program, way);
    for (const Turn& turn : script) borrower.take(turn);
    return borrower.finish();
}

}  // namespace browser_agent::testing
