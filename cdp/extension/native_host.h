// The native host: this program, started by the browser. It relays between the extension, on the standard streams,
// and any number of programs, on a socket that only the owner can use. It reads none of their messages.
#pragma once

#include <filesystem>
#include <stop_token>
#include <string_view>

namespace browser_agent {

// A browser gives a host the origin of the extension that starts it, as the first argument.
[[nodiscard]] bool is_started_by_extension(std::string_view first_argument);

// Until the extension goes away. `link` is the path that the browser started. Throws FileSystem, and BadInput if the
// extension is not ours.
void serve_extension(const std::filesystem::path& link, std::string_view origin, const std::stop_token& stop);

}  // namespace browser_agent
