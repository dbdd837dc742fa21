// Code mode: runs one throwaway JavaScript program against a Driver. docs/code-mode.md describes what programs see.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "agent/actions/handlers/programs.h"
#include "agent/code_mode/limits.h"
#include "agent/code_mode/script_host.h"
#include "agent/dispatch/dispatcher.h"
#include "agent/task/task.h"

namespace browser_agent {

struct Script {
    static constexpr Duration shortest_timeout = 1s;
    static constexpr Duration longest_timeout = 30s;

    std::string code;                    // The body of an async function.
    Duration timeout = longest_timeout;  // Counts the time spent in JavaScript, and no waits.
    code_mode::limits::Operations operations = code_mode::limits::in_call;
    std::vector<std::string> args;
    const Task* task = nullptr;  // Of the run, if there is one.
};

// What the outcomes of a program's actions held that the program's own must hold too.
struct ProgramEffects {
    bool sent_input = false;
    std::size_t failed_requests = 0;
    std::optional<SpoiltValue> spoilt;  // The first that was not mended before a form was sent.
    std::string user_answer;
};

struct ScriptResult {
    Json output;  // {value, text, logs, checkpoints, operations, error}. Holds the page's words, so fence it.
    std::vector<Picture> images;
    ProgramTrace trace;
    ProgramEffects effects;

    [[nodiscard]] bool failed() const { return !output.at("error").is_null(); }
    // If it has failed.
    [[nodiscard]] Error error() const;
};

namespace code_mode {
class Sandbox;
}  // namespace code_mode

// Every failure is in the result, also a stop request (INTERRUPTED). A program gets 10 minutes at most.
// Several threads may share the sandbox, each with a Driver of its own.
[[nodiscard]] ScriptResult run_script(const Script& script, code_mode::Sandbox& sandbox, const Dispatcher& dispatcher,
                                      ScriptHost& host, const Progress& progress);

// docs/code-mode.md
[[nodiscard]] std::string_view script_documentation();

}  // namespace browser_agent
