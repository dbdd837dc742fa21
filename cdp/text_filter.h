// The hook through which all of a page's words pass as they come in, before anything cuts or formats them.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "base/json_fwd.h"

namespace browser_agent {

// Rewrites consecutive pieces of text in place. May be null, and is called from several threads.
using TextFilter = std::function<void(std::span<std::string*>)>;

[[nodiscard]] std::string filtered(const TextFilter& filter, std::string text);

// Filters every string but those at "kind" and "role", which are our own scripts' words.
[[nodiscard]] Json filtered_json(const TextFilter& filter, Json value);

}  // namespace browser_agent
