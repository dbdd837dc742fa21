// The kinds of value that an option can take, each bound to a member of Options.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/text.h"
#include "config/option_table.h"

namespace browser_agent::option_values {

// Readers of plain values. They accept a value's text too, and throw as an OptionReader does.
[[nodiscard]] std::string read_text(const Json& value);
[[nodiscard]] bool read_switch(const Json& value);
[[nodiscard]] double read_number(const Json& value, double least, double most);
[[nodiscard]] std::int64_t read_integer(const Json& value, std::int64_t least, std::int64_t most);
[[nodiscard]] Duration read_seconds(const Json& value);
[[nodiscard]] std::vector<std::string> read_list(const Json& value);
[[nodiscard]] std::size_t read_choice(const Json& value, const std::vector<std::string>& choices);
// An object or list, given in place, as JSON text or as the path of a file.
[[nodiscard]] Json read_document(const Json& value);
// Throws unless `value` is an object with no other keys than these.
void require_keys_among(const Json& value, const std::vector<std::string>& keys);

template <typename Member, typename Reader>
[[nodiscard]] OptionValue custom(Member Options::* member, std::string placeholder, Reader read,
                                 std::string default_text = {}, FlagForm form = FlagForm::Value) {
    return {form, std::move(placeholder), std::move(default_text),
            [member, read](Options& options, const Json& value) { options.*member = read(value); }};
}

[[nodiscard]] OptionValue text(std::string Options::* member, std::string placeholder);
[[nodiscard]] OptionValue on_off(bool Options::* member);
[[nodiscard]] OptionValue integer(int Options::* member, int least, int most);
[[nodiscard]] OptionValue list(std::vector<std::string> Options::* member, std::string placeholder);

// The names are in the order of the enumeration's values.
template <typename Enum>
[[nodiscard]] OptionValue choice(Enum Options::* member, const std::vector<std::string>& names,
                                 FlagForm form = FlagForm::Value) {
    const auto read = [names](const Json& value) { return static_cast<Enum>(read_choice(value, names)); };
    const Options defaults;
    return custom(member, join(names, "|"), read, names[static_cast<std::size_t>(defaults.*member)], form);
}

}  // namespace browser_agent::option_values
