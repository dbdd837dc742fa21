// Code mode: runs one throwaway JavaScript program against a Driver. docs/code-mode.md describes what programs see.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "agent/code_mode/script_host.h"
#include "agent/dispatch/dispatcher.h"

namespace browser_agent {

struct Script {
    static constexpr Duration shortest_timeout = 1s;
    static constexpr Duration longest_timeout = 30s;

    std::string code;                    // The body of an async function.
    Duration timeout = longest_timeout;  // Counts the time spent in JavaScript, and no waits.
};

struct ScriptResult {
    Json output;  // {value, text, logs, checkpoints, operations, error}. Holds the page's words, so fence it.
    std::vector<Picture> images;

    [[nodiscard]] bool failed() const { return !output.at("error").is_null(); }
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
