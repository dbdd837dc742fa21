// The program's three streams. No text that is written here can carry an escape sequence.
#pragma once

#include <string_view>

#include "base/json_fwd.h"
#include "base/log.h"
#include "base/person.h"
#include "cli/terminal/styled_text.h"

namespace browser_agent {

// To stdout, with a line end.
void print_result(std::string_view text);
void print_json(const Json& value);

// To stderr, with a line end, whatever the log level.
void print_message(StyledText line);
[[nodiscard]] Log stderr_log(LogLevel threshold);

// Throws BadInput past the limit.
[[nodiscard]] std::string read_standard_input(const Progress& progress, std::size_t limit = std::size_t{64} << 10);

// Whether Enter was pressed at the terminal, and nothing has read that yet. Never waits. For any thread.
[[nodiscard]] bool has_typed_line();

enum class Echo : std::uint8_t { Shown, Hidden };

// Empty unless stdin and stderr are both a terminal.
[[nodiscard]] AskPerson person_at_terminal(Echo echo);

}  // namespace browser_agent
