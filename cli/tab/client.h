// The short-lived side of a `tab` command: reaches the background process, or starts it, and relays its questions.
#pragma once

#include <cstdint>
#include <optional>

#include "cli/command.h"
#include "cli/tab/rendezvous.h"

namespace browser_agent::tab {

enum class IfAbsent : std::uint8_t { Start, GiveUp };

// The process's last message, as wire.h describes it. Nothing if no process runs and none was to be started.
[[nodiscard]] std::optional<Json> call_daemon(const Rendezvous& rendezvous, std::string_view tool,
                                              const Json& arguments, IfAbsent if_absent, const Invocation& invocation);

}  // namespace browser_agent::tab
