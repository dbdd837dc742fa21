#include "config/humanize_options.h"

#include <limits>

#include "base/error.h"
#include "config/option_values.h"

namespace browser_agent {
namespace {

using namespace option_values;

DelayRange read_delays(const Json& value) {
    const auto read = [](const Json& end) { return Duration(read_integer(end, 0, 60'000)); };
    if (!value.is_array()) return {read(value), read(value)};
    if (value.size() != 2 || read(value[0]) > read(value[1]))
        throw Error(Code::BadInput, "must be [shortest, longest] in milliseconds, not {}.", to_text(value));
    return {read(value[0]), read(value[1])};
}

std::optional<HumanManner> read_manner(const Json& value) {
    const bool has_details = value.is_object() || (value.is_string() && contains(value.get<std::string>(), "{"));
    if (!has_details) return read_switch(value) ? std::optional(HumanManner()) : std::nullopt;
    const Json details = read_document(value);
    require_keys_among(details, {"typingDelay", "clickJitter", "actionDelay", "mouseMovement"});
    HumanManner manner;
    for (const auto& [key, detail] : details.items()) {
        try {
            if (key == "typingDelay") manner.typing_delay = read_delays(detail);
            if (key == "clickJitter") manner.click_jitter = read_number(detail, 0, 100);
            if (key == "actionDelay") manner.action_delay = read_delays(detail);
            if (key == "mouseMovement") manner.mouse_movement = read_switch(detail);
        } catch (const Error& error) {
            throw Error(Code::BadInput, "has a {} that {}", key, error.what());
        }
    }
    return manner;
}

std::uint32_t read_seed(const Json& value) {
    return static_cast<std::uint32_t>(read_integer(value, 0, std::numeric_limits<std::uint32_t>::max()));
}

}  // namespace

OptionGroup humanize_options() {
    return {"Human-like input",
            {{"humanize", custom(&Options::humanize, "", read_manner, "false", FlagForm::Switch),
              "Move, scroll and type at a person's pace. Also takes JSON with `typingDelay`, `clickJitter`, "
              "`actionDelay` and `mouseMovement`."},
             {"seed", custom(&Options::seed, "N", read_seed), "Makes `humanize` repeat its paths and pauses."}}};
}

}  // namespace browser_agent
