// Tells what a page reports to other sites from what it needs of them, such as an API on another origin.
#pragma once

#include <string>
#include <string_view>

#include "base/json_fwd.h"

namespace browser_agent {

// By the hosts' last two labels. Under a suffix such as co.uk that errs toward the same site, and so toward waiting.
[[nodiscard]] bool is_other_site(std::string_view url, std::string_view page_url);

// For a request to another site, from the event that announces it. This is a guess: see is_opaque for what is certain.
[[nodiscard]] bool looks_like_analytics(const Json& announcement, std::string_view page_url);

// Whether the page cannot read the answer, by the headers that were really sent.
[[nodiscard]] bool is_opaque(const Json& headers);

// Empty if there is none. `name` is in lower case.
[[nodiscard]] std::string header_in(const Json& headers, std::string_view name);

}  // namespace browser_agent
