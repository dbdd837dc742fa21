// The short-lived side of a `tab` command: reaches the background process, or starts it, and relays its questions.
#pragma once

#include <cstdint>
#include <optional>

#include "cli/invocation/command.h"
#include "cli/tab/daemon_address.h"

namespace browser_agent::tab {

enum class IfAbsent : std::uint8_t { Start, GiveUp };

// A command's first message, as wire.h describes it.
[[nodiscard]] Json request_message(std::string_view tool, const Json& arguments, const Settings& settings,
                                   bool can_ask);
// Whether the process may be about to end after a command that succeeds.
[[nodiscard]] bool may_end_daemon(std::string_view tool, IfAbsent if_absent);

// The process's last message. Nothing if no process runs and none was to be started.
[[nodiscard]] std::optional<Json> call_daemon(const DaemonAddress& address, std::string_view tool,
                                              const Json& arguments, IfAbsent if_absent, const Invocation& invocation);
// Prints the data, text and failure that the last message has.
[[nodiscard]] ExitStatus print_answer(const Json& answer, const Log& log);

// Has the process read and do a whole command line. Nothing if none runs or it declines; then nothing has been done.
[[nodiscard]] std::optional<ExitStatus> forward_to_daemon(const std::vector<std::string>& words,
                                                          const Environment& environment, const std::stop_token& stop);

}  // namespace browser_agent::tab
