// Which browser is used, how large its pages are, and how its input moves.
#include <algorithm>
#include <cctype>

#include "base/error.h"
#include "base/net/url.h"
#include "base/text.h"
#include "config/readers/readers.h"

namespace browser_agent::option_readers {
namespace {

DelayRange read_delays(const Json& value) {
    const auto read = [](const Json& end) { return Duration(read_integer(end, 0, 60'000)); };
    if (!value.is_array()) return {read(value), read(value)};
    if (value.size() != 2 || read(value[0]) > read(value[1]))
        throw Error(Code::BadInput, "must be [shortest, longest] in milliseconds, not {}.", to_text(value));
    return {read(value[0]), read(value[1])};
}

}  // namespace

Size read_viewport(const Json& value) {
    Json sides = value;
    if (value.is_string()) {
        const auto parts = split(value.get<std::string>(), "xX");
        if (parts.size() != 2) throw Error(Code::BadInput, "must look like 1280x720, not {}.", to_text(value));
        sides = {{"width", parts[0]}, {"height", parts[1]}};
    }
    require_keys_among(sides, {"width", "height"});
    try {
        return {static_cast<int>(read_integer(member(sides, "width"), 320, 3840)),
                static_cast<int>(read_integer(member(sides, "height"), 320, 2160))};
    } catch (const Error&) {
        throw Error(Code::BadInput, "must be 320 to 3840 wide and 320 to 2160 high, not {}.", to_text(value));
    }
}

std::string read_cdp_url(const Json& value) {
    std::string url(trim(value.is_string() ? value.get<std::string>() : "?"));
    if (ascii_lower(url) == "auto") return "auto";
    const auto server = Url::parse(url);
    if (url.empty() || (server && is_web_scheme(server->scheme))) return url;
    throw Error(Code::BadInput, "must be auto, or an http, https, ws or wss address such as http://127.0.0.1:9222.");
}

std::vector<std::string> read_headers(const Json& value) {
    std::vector<std::string> headers;
    for (const auto& [name, entry] : value.items()) {
        const std::string header =
            (value.is_object() ? name + ": " : "") + (entry.is_string() ? read_text(entry) : "\n");
        const auto name_end = std::ranges::find_if_not(
            header, [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; });
        if (name_end == header.begin() || name_end == header.end() || *name_end != ':' ||
            std::ranges::any_of(header, [](unsigned char c) { return c < ' '; })) {
            throw Error(Code::BadInput, R"(must look like "Name: value", on one line.)");
        }
        headers.push_back(header);
    }
    return headers;
}

std::optional<HumanManner> read_manner(const Json& value) {
    if (!holds_object(value)) return read_switch(value) ? std::optional(HumanManner()) : std::nullopt;
    const Json details = read_document(value);
    require_keys_among(details, {"typingDelay", "clickJitter", "actionDelay", "mouseMovement"});
    HumanManner manner;
    for (const auto& entry : details.items()) {
        const std::string& key = entry.key();
        with_error_prefix("has a " + key + " that", [&] {
            if (key == "typingDelay") manner.typing_delay = read_delays(entry.value());
            if (key == "clickJitter") manner.click_jitter = read_number(entry.value(), 0, 100);
            if (key == "actionDelay") manner.action_delay = read_delays(entry.value());
            if (key == "mouseMovement") manner.mouse_movement = read_switch(entry.value());
        });
    }
    return manner;
}

}  // namespace browser_agent::option_readers
