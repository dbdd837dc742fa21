// libFuzzer's entry points. FUZZ_TARGET names the target; `./dev fuzz` sets it.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <string>

#include "base/json.h"
#include "base/os/environment.h"
#include "tests/fuzz/targets.h"

extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);  // NOLINT(*-naming)

namespace browser_agent::fuzz {
namespace {

Target chosen_target() {
    const auto name = Environment::of_this_process().get("FUZZ_TARGET");
    for (const Target& target : all_targets()) {
        if (target.name == name) return target;
    }
    fmt::print(stderr, "Set FUZZ_TARGET to the name of a folder in tests/fuzz/corpus.\n");
    std::exit(2);
}

void collect_parts(Json& value, std::vector<Json*>& parts) {
    parts.push_back(&value);
    if (!value.is_structured()) return;
    for (Json& inner : value) collect_parts(inner, parts);
}

void change_a_part(Json& value, std::minstd_rand& random) {
    static const Json oddities =
        Json::parse(R"([null, true, false, 0, -1, 0.5, 1e308, -1e308, 18446744073709551615, "", " ", [], [""], {}])");
    std::vector<Json*> parts;
    collect_parts(value, parts);
    Json& part = *parts[random() % parts.size()];
    switch (random() % 4) {
        case 0: part = Json(*parts[random() % parts.size()]); break;
        case 1: part = Json::array({part}); break;
        case 2:
            if (part.is_object() && !part.empty()) {
                part.erase(std::next(part.begin(), static_cast<int>(random() % part.size())));
                break;
            }
            [[fallthrough]];
        default: part = oddities[random() % oddities.size()];
    }
}

// Changed bytes seldom leave JSON valid, so they would not reach the code that reads its members. This changes a value
// in the text, or in one of its lines. False if there is none.
bool change_json_in(std::string& text, std::minstd_rand& random) {
    const std::size_t line = text.rfind('\n', random() % (text.size() + 1)) + 1;
    for (const auto& [begin, end] : {std::pair(std::size_t{0}, text.size()), std::pair(line, text.find('\n', line))}) {
        auto value = parse_json(std::string_view(text).substr(begin, end - begin));
        if (!value) continue;
        change_a_part(*value, random);
        text.replace(begin, end - begin, to_text(*value));
        return true;
    }
    return false;
}

}  // namespace
}  // namespace browser_agent::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto target = browser_agent::fuzz::chosen_target();
    target.check({reinterpret_cast<const char*>(data), size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room, unsigned seed) {
    std::minstd_rand random(seed);
    std::string text(data, size);
    if (random() % 2 == 0 && browser_agent::fuzz::change_json_in(text, random)) return text.copy(data, room);
    return LLVMFuzzerMutate(data, size, room);
}
// NOLINTEND(readability-identifier-naming)
