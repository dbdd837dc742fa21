// The whole of a tab as Markdown, with its frames and shadow roots in place.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "cdp/page.h"

namespace browser_agent {

enum class Links : std::uint8_t { TextOnly, WithAddresses };

[[nodiscard]] std::string page_markdown(const std::shared_ptr<Page>& tab, Links links, const Progress& progress);

// A start of at most `bytes`, which ends at a line's end where there is one near.
[[nodiscard]] std::string_view leading_lines(std::string_view text, std::size_t bytes);

}  // namespace browser_agent
