// Runs programs against a Driver, in a browser that a test may declare the person's.
#pragma once

#include <doctest/doctest.h>

#include <string>

#include "agent/code_mode/sandbox.h"
#include "agent/code_mode/script.h"
#include "tests/support/browsing.h"

namespace browser_agent::testing {

class Scripting : public Browsing {
public:
    ScriptResult run(const std::string& code, Duration timeout = browser_agent::Script::longest_timeout) {
        // Starting a sandbox for each test would take most of their time.
        static code_mode::Sandbox sandbox(Options(), resources.environment);
        return run_in(sandbox, {code, timeout});
    }
    ScriptResult run_in(code_mode::Sandbox& sandbox, const browser_agent::Script& script) {
        return run_script(script, sandbox, Dispatcher{resources, driver()}, host_, progress);
    }
    // The value as compact JSON, or the whole error.
    std::string value_of(const std::string& code) {
        const ScriptResult result = run(code);
        return to_text(result.output[result.failed() ? "error" : "value"]);
    }
    // The error's code, or the value if there is none.
    std::string error_of(const std::string& code) {
        const ScriptResult result = run(code);
        return text_at(result.output["error"], "code", "none: " + to_text(result.output["value"]));
    }
    void add_secret(const std::string& name, const std::string& value) {
        resources.secrets = Secrets({{name, value, {DomainPattern::parse("127.0.0.1")}}}, std::nullopt);
    }

private:
    ScriptHost host_;
};

}  // namespace browser_agent::testing
