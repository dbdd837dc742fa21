// The report's HTML: a fixed page, style and script, and the story as data that only the script reads.
#pragma once

#include <string>

#include "base/json_fwd.h"

namespace browser_agent {

[[nodiscard]] std::string report_page(const Json& story);
[[nodiscard]] std::string batch_report_page(const Json& story);

}  // namespace browser_agent
