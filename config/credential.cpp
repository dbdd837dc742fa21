#include "config/credential.h"

#include "base/text.h"

namespace browser_agent {

bool is_secret_name(std::string_view text) {
    return !text.empty() && text.size() <= max_secret_name_length &&
           ascii_lower(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-.") == std::string::npos;
}

bool same_secret_name(std::string_view one, std::string_view other) {
    return ascii_lower(one) == ascii_lower(other);
}

}  // namespace browser_agent
