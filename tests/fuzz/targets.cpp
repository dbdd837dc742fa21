#include "tests/fuzz/targets.h"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "base/json.h"

namespace browser_agent::fuzz {

std::vector<Target> all_targets() {
    std::vector<Target> all;
    for (const auto& part : {model_targets(), protocol_targets(), file_targets(), document_targets(), text_targets()})
        all.insert(all.end(), part.begin(), part.end());
    return all;
}

void require(bool holds, std::string_view property) {
    if (!holds) throw std::logic_error("It does not hold that " + std::string(property) + '.');
}

// The JSON library is the judge, so that our own checks of encodings are not held against themselves.
bool is_utf8(std::string_view text) {
    const Json value(text);
    return value.dump(-1, ' ', false, Json::error_handler_t::ignore) == to_text(value);
}

std::string_view take_line(std::string_view& input) {
    const std::string_view line = input.substr(0, input.find('\n'));
    input.remove_prefix(std::min(line.size() + 1, input.size()));
    return line;
}

}  // namespace browser_agent::fuzz
