// What a `tab` command and the background process say to each other, over one socket for each command.
//
//   command:  {version, tool, arguments, options, canAsk}
//   process:  any number of {note} and of {question, choices}, each question answered by {answer}
//   process:  {status, text, data, failure, pictures}, and then it closes the socket
//
// The launcher starts with two other messages in place of the first. The process declines by closing the socket.
//
//   launcher: {version, words, browser, environment, folder, canAsk}
//   process:  {accepted, logLevel, mayEnd}
#pragma once

#include <cstddef>
#include <string_view>

#include "agent/server/tool_answer.h"

namespace browser_agent::tab {

inline constexpr int wire_version = 1;
inline constexpr std::size_t longest_message = std::size_t{64} << 20;

// The command that starts the process runs it with this verb, and hands it these two descriptors.
inline constexpr std::string_view serving_verb = "serve";
inline constexpr int first_line_descriptor = 3;
inline constexpr int lock_descriptor = 4;

// The last message.
[[nodiscard]] Json message_for(const ToolAnswer& answer);

}  // namespace browser_agent::tab
