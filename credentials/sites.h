// The sites that addresses belong to, and the addresses that a text names.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/domain_pattern.h"

namespace browser_agent {

// www.shop.co.uk gives *.shop.co.uk. An address, or a host that is itself a public suffix, stands alone.
// Nothing for a host that no pattern can spell.
[[nodiscard]] std::optional<DomainPattern> site_of(const std::string& host);

// In order, each with a scheme. Without one, a word counts if it is localhost, an IP address written in full, or a
// name under a real top-level domain. Mail addresses and the commonest names of files do not.
[[nodiscard]] std::vector<std::string> addresses_named_in(std::string_view text);

}  // namespace browser_agent
