// Code mode: runs one throwaway JavaScript program against a Driver. docs/code-mode.md describes what programs see.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "agent/driver.h"
#include "agent/script/ownership.h"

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

// Programs run in a browser of their own, which starts on first use and stays warm until this is destroyed.
// Several threads may call `run` at once, each with a Driver of its own.
class ScriptRunner {
public:
    // Of the options, only browserPath counts. The sandbox inherits little of the environment.
    ScriptRunner(const Options& options, const Environment& environment);
    ScriptRunner(const ScriptRunner&) = delete;
    ScriptRunner& operator=(const ScriptRunner&) = delete;
    ~ScriptRunner();

    // Every failure is in the result, also a stop request (INTERRUPTED). A program gets 10 minutes at most.
    [[nodiscard]] ScriptResult run(const Script& script, Driver& driver, const Resources& resources,
                                   Ownership& ownership, const Progress& progress);

private:
    std::unique_ptr<code_mode::Sandbox> sandbox_;
};

// docs/code-mode.md
[[nodiscard]] std::string_view script_documentation();

}  // namespace browser_agent
