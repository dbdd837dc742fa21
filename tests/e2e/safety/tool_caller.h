// Calls a tool as another agent would: over MCP, or from the shell.
#pragma once

#include <optional>

#include "tests/cli/tools/clients.h"
#include "tests/e2e/safety/ways.h"

namespace browser_agent::testing {

class ToolCaller {
public:
    struct Answer {
        std::string text;
        Json data;
    };

    // With the program's options as they are now.
    ToolCaller(Program& program, Way way);
    ToolCaller(const ToolCaller&) = delete;
    ToolCaller& operator=(const ToolCaller&) = delete;
    ~ToolCaller();

    Answer call(const std::string& tool, const Json& fields);
    // What the server has written to stderr. A shell's is in each answer.
    [[nodiscard]] std::string log() const;

    std::optional<Picture> picture;  // The newest.

private:
    Answer over_mcp(const std::string& tool, const Json& fields);
    Answer from_shell(const std::string& tool, const Json& fields);

    Program& program_;
    std::string config_;
    std::optional<McpClient> client_;
};

}  // namespace browser_agent::testing
