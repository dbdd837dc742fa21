// Real pages: the Python manual, as the system's python3-doc package installs it.
#pragma once

#include <string>

#include "tests/support/site.h"

namespace browser_agent::testing {

// Serves the manual's style sheets, and the page at /`path` with `appended` after its markup.
void serve_python_manual(Site& site, const std::string& path, const std::string& appended = "");

}  // namespace browser_agent::testing
