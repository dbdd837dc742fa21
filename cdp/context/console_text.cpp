#include "cdp/context/console_text.h"

#include <span>

#include "base/net/url.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t longest_text = 1000;
constexpr std::size_t longest_console_address = 300;

std::string level_named(const std::string& name) {
    if (name == "error" || name == "assert") return "error";
    if (name == "debug" || name == "verbose") return "debug";
    return name == "warning" || name == "info" ? name : "log";
}

std::string property_text(const Json& property) {
    const std::string value = text_at(property, "value", text_at(property, "type"));
    // The browser cuts the middle out of a long value, and the filter would not know a secret by its ends.
    if (contains(value, "…")) return "…";
    return text_at(property, "type") == "string" ? '"' + value + '"' : value;
}

std::string argument_text(const Json& object) {
    if (object.contains("value")) return text_at(object, "value", to_text(object["value"]));
    const Json& preview = member(object, "preview");
    const std::string subtype = text_at(object, "subtype");
    if (preview.is_null() || (!subtype.empty() && subtype != "array"))
        return text_at(object, "description", text_at(object, "type"));
    std::vector<std::string> parts;
    for (const Json& property : member(preview, "properties"))
        parts.push_back((subtype.empty() ? text_at(property, "name") + ": " : "") + property_text(property));
    if (flag_at(preview, "overflow")) parts.emplace_back("…");
    return subtype.empty() ? "{" + join(parts, ", ") + "}" : "[" + join(parts, ", ") + "]";
}

// Fills in %s and its like, as a console does. %c takes a style.
std::string arguments_text(const Json& arguments) {
    std::vector<std::string> values;
    for (const Json& argument : arguments) values.push_back(argument_text(argument));
    if (values.empty()) return "";
    const std::string_view pattern = values.front();
    std::size_t used = 1;
    std::string text;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const bool is_slot = pattern[at] == '%' && at + 1 < pattern.size() && used < values.size() &&
                             contains("sdifoOc", pattern.substr(at + 1, 1));
        if (!is_slot) {
            text += pattern[at];
            continue;
        }
        if (pattern[++at] != 'c') text += values[used];
        ++used;
    }
    for (const std::string& value : std::span(values).subspan(used)) text += " " + value;
    return text;
}

struct Message {
    std::string level;
    std::string text;
    std::string url;
    int line = 0;  // From 1.
};

std::optional<Message> message_in(const BrowserEvent& event) {
    const Json& params = event.params;
    if (event.method == "Console.messageAdded") {
        const Json& said = member(params, "message");
        return Message{text_at(said, "level"), text_at(said, "text"), text_at(said, "url"), integer_at(said, "line")};
    }
    if (event.method == "Log.entryAdded") {
        const Json& said = member(params, "entry");
        return Message{text_at(said, "level"), text_at(said, "text"), text_at(said, "url"),
                       integer_at(said, "lineNumber", -1) + 1};
    }
    if (event.method == "Runtime.exceptionThrown") {
        const Json& details = member(params, "exceptionDetails");
        return Message{"error",
                       fmt::format("{} {}", text_at(details, "text"), argument_text(member(details, "exception"))),
                       text_at(details, "url"), integer_at(details, "lineNumber") + 1};
    }
    if (event.method != "Runtime.consoleAPICalled" || text_at(params, "type") == "endGroup") return std::nullopt;
    const Json& frames = member(member(params, "stackTrace"), "callFrames");
    const Json caller = frames.empty() ? Json() : frames.front();
    return Message{text_at(params, "type"), arguments_text(member(params, "args")), text_at(caller, "url"),
                   integer_at(caller, "lineNumber") + 1};
}

}  // namespace

std::optional<ConsoleEntry> console_entry_of(const BrowserEvent& event, const std::string& token,
                                             const TextFilter& filter) {
    const auto message = message_in(event);
    if (!message || message->text.starts_with(token)) return std::nullopt;
    std::string place = logged_address(message->url, filter);
    if (!place.empty() && message->line > 0) place += fmt::format(":{}", message->line);
    return ConsoleEntry{.level = level_named(message->level),
                        .text = shorten(filtered(filter, message->text), longest_text),
                        .place = std::move(place)};
}

std::string logged_address(const std::string& url, const TextFilter& filter) {
    // The filter sees the address whole, since a secret can hold a question mark.
    std::string address = filtered(filter, without_password(url));
    address = address.substr(0, address.find('#'));
    const std::size_t query = address.find('?');
    std::vector<std::string> names;
    for (const std::string& pair : split(query == std::string::npos ? "" : address.substr(query + 1), "&"))
        names.push_back(contains(pair, "=") ? pair.substr(0, pair.find('=')) + "=…" : "…");
    address = address.substr(0, address.find_first_of("?;"));
    return shorten(names.empty() ? address : address + "?" + join(names, "&"), longest_console_address);
}

}  // namespace browser_agent
