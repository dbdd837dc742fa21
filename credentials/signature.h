// Tells a text that we wrote from one that somebody else has written or changed.
#pragma once

#include <string>
#include <string_view>

namespace browser_agent {

// HMAC-SHA-256, in base64.
[[nodiscard]] std::string signature_of(std::string_view text, std::string_view key);

}  // namespace browser_agent
