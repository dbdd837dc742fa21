// The action that runs a program of code mode. code_mode/program_runner.h does the work.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "agent/actions/action.h"

namespace browser_agent {

// What a program has done in the browser.
struct ProgramTrace {
    std::size_t actions = 0;
    std::size_t accepted_writes = 0;
    std::size_t failed_operations = 0;
    std::vector<std::string> last_actions;  // In words.
    std::vector<std::string> entered;       // What it typed or chose, and the addresses that it opened.
    bool has_own_snapshot = false;
    bool aims_by_view = false;  // It used an index or a point that only its writer's view gave a meaning.
};

struct RunJavascriptAction {
    static constexpr std::string_view name = "run_javascript";
    std::string code;
    std::vector<std::string> args;  // Reach the program as values, so a flow can put other ones here.

    struct Result {
        std::string report;
        ProgramTrace trace;
    };
    BoundFields fields() { return {{"code", &code}, {"args", &args}}; }
    Result run(ActionScope& scope) const;
    [[nodiscard]] static Summary describe(const Result& result) { return {.news = result.report}; }
};

[[nodiscard]] std::string_view no_programs(const Resources& resources);

}  // namespace browser_agent
