// The whole of a tab as Markdown, with its frames and shadow roots in place.
#pragma once

#include <memory>
#include <string>

#include "cdp/tab.h"

namespace browser_agent {

enum class Links : std::uint8_t { TextOnly, WithAddresses };

[[nodiscard]] std::string page_markdown(const std::shared_ptr<Tab>& tab, Links links, const Progress& progress);

}  // namespace browser_agent
