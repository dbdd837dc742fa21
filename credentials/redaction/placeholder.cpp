#include "credentials/redaction/placeholder.h"

#include "base/text.h"
#include "config/credential.h"

namespace browser_agent {

std::string placeholder_for(std::string_view name) {
    return "{{" + std::string(name) + "}}";
}

std::vector<Placeholder> find_placeholders(std::string_view text) {
    std::vector<Placeholder> found;
    for (auto open = text.find("{{"); open != std::string_view::npos; open = text.find("{{", open + 1)) {
        const auto close = text.find_first_of("{}", open + 2);
        if (close == std::string_view::npos || text.substr(close, 2) != "}}") continue;
        const auto name = trim(text.substr(open + 2, close - open - 2));
        if (is_secret_name(name)) found.push_back({{open, close + 2}, name});
    }
    return found;
}

}  // namespace browser_agent
