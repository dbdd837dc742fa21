// Addresses as people and models write them.
#pragma once

#include <string>
#include <string_view>

namespace browser_agent {

// Adds a missing scheme. Throws NotPermitted for anything but http, https and about:blank, and InvalidAction for
// text that is no address.
[[nodiscard]] std::string web_address(std::string_view written);

// The first address in a sentence, without the punctuation around it; empty if there is none.
[[nodiscard]] std::string address_in(std::string_view sentence);

// Whether it is on this machine or its network.
[[nodiscard]] bool is_local_address(const std::string& address);

}  // namespace browser_agent
