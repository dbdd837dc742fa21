#include "cdp/text_filter.h"

#include <array>

#include "base/json.h"

namespace browser_agent {
namespace {

void gather_strings(Json& value, std::vector<std::string*>& strings) {
    if (value.is_string()) strings.push_back(&value.get_ref<std::string&>());
    if (!value.is_structured()) return;
    for (const auto& [key, inner] : value.items()) {
        if (key != "kind" && key != "role") gather_strings(inner, strings);
    }
}

}  // namespace

std::string filtered(const TextFilter& filter, std::string text) {
    std::array pieces{&text};
    if (filter) filter(pieces);
    return text;
}

Json filtered_json(const TextFilter& filter, Json value) {
    if (!filter) return value;
    std::vector<std::string*> strings;
    gather_strings(value, strings);
    filter(strings);
    return value;
}

}  // namespace browser_agent
