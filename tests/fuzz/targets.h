// What must hold for any input to each of our parsers. The fuzzer searches for inputs that break it, and the tests
// replay those in corpus/NAME.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace browser_agent::fuzz {

struct Target {
    std::string_view name;
    // Throws if a property does not hold.
    void (*check)(std::string_view input);
};

[[nodiscard]] std::vector<Target> all_targets();

// The list's parts, each in the file of its name.
[[nodiscard]] std::vector<Target> model_targets();
[[nodiscard]] std::vector<Target> protocol_targets();
[[nodiscard]] std::vector<Target> file_targets();
[[nodiscard]] std::vector<Target> document_targets();
[[nodiscard]] std::vector<Target> text_targets();

// Throws std::logic_error, which no parser catches as its own.
void require(bool holds, std::string_view property);

[[nodiscard]] bool is_utf8(std::string_view text);

// For a target that needs several texts. Drops the line from `input`.
[[nodiscard]] std::string_view take_line(std::string_view& input);

// Nothing if `read` refuses its input, which it must do with this code and in readable words.
template <typename Read>
auto unless_refused(Code code, Read read) -> std::optional<decltype(read())> {
    try {
        return read();
    } catch (const Error& error) {
        require(error.code() == code, "a refusal has the documented code");
        require(is_utf8(error.what()), "a refusal is UTF-8");
        return std::nullopt;
    }
}

}  // namespace browser_agent::fuzz
