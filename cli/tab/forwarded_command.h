// A `tab` command whose words the launcher has forwarded, for the background process to read as the command would.
#pragma once

#include <functional>
#include <optional>

#include "base/json.h"

namespace browser_agent::tab {

struct ForwardedCommand {
    Json acceptance;                    // For the launcher, before anything is done.
    Json request;                       // What the command itself would have sent.
    std::function<Json(Json)> present;  // Makes the last message ready to be printed.
};

// From the launcher's message. Nothing if the command has a mistake or needs its caller's files, and so has to run in
// the caller's own process. command.cpp defines it, beside the reading that it has to agree with.
[[nodiscard]] std::optional<ForwardedCommand> read_forwarded_command(const Json& message);

}  // namespace browser_agent::tab
