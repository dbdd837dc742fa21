// The one list of tools for other agents. MCP's tools and the verbs of `tab` both come from it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "agent/actions/outcome.h"
#include "agent/server/tool_answer.h"

namespace browser_agent {

class ToolCall;

inline constexpr std::string_view connection_field = "connectionId";

// Which connection a tool works on.
enum class Scope : std::uint8_t {
    Connection,     // The one that it names, or else the only one.
    AnyConnection,  // The same, but it can begin without one.
    NewConnection,
    None,
};

struct ToolSpec {
    Form form;
    std::string_view summary;  // Leads the form's description, which is a note to a reader who knows the action.
    ToolAnswer (*run)(ToolCall& call);
    Scope scope = Scope::Connection;

    [[nodiscard]] std::string description() const;
    [[nodiscard]] bool only_reads() const { return !form.changes_something(); }
};

[[nodiscard]] const std::vector<ToolSpec>& tool_table();
// Null if there is none of that name.
[[nodiscard]] const ToolSpec* find_tool(std::string_view name);

// The table's parts, each in the file of its name.
[[nodiscard]] std::vector<ToolSpec> connection_tools();
[[nodiscard]] std::vector<ToolSpec> reading_tools();
[[nodiscard]] std::vector<ToolSpec> file_tools();
[[nodiscard]] std::vector<ToolSpec> developer_tools();
[[nodiscard]] std::vector<ToolSpec> action_tools();
[[nodiscard]] std::vector<ToolSpec> ownership_tools();
[[nodiscard]] std::vector<ToolSpec> script_tools();
[[nodiscard]] std::vector<ToolSpec> task_tools();

// What came of an action, if there was one, and then the page as it is now.
[[nodiscard]] ToolAnswer answer_with_page(ToolCall& call, const std::optional<Outcome>& outcome = std::nullopt);

}  // namespace browser_agent
