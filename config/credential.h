// Where a secret comes from and where it may be typed, as the options say it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "config/domain_pattern.h"

namespace browser_agent {

struct Credential {
    enum class Source : std::uint8_t { Variable, Value, Command, Vault };

    std::string name;  // Several credentials may share one, each for its own sites.
    Source source = Source::Variable;
    std::string variable;
    std::string value;
    std::vector<std::string> command;
    std::vector<DomainPattern> domains;  // Empty leaves them to the default.
    bool totp = false;
};

inline constexpr std::size_t max_secret_name_length = 64;

// ASCII letters, digits, _, - and the full stop.
[[nodiscard]] bool is_secret_name(std::string_view text);
// Letter case makes no difference to a name.
[[nodiscard]] bool same_secret_name(std::string_view one, std::string_view other);

}  // namespace browser_agent
