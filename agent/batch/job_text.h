// The bytes of a job file as plain text, however it was saved.
#pragma once

#include <string>
#include <string_view>

#include "base/log.h"

namespace browser_agent {

// UTF-8 in which every line ends in a line feed. Throws BadInput, naming `source`, for what is not text.
[[nodiscard]] std::string job_text(std::string bytes, std::string_view source, const Log& log);

}  // namespace browser_agent
