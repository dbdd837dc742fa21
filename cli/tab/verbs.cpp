#include "cli/tab/verbs.h"

#include <algorithm>
#include <array>

#include "agent/locate/place.h"
#include "base/text.h"
#include "config/option_table.h"

namespace browser_agent::tab {
namespace {

struct Alias {
    std::string_view verb;
    std::string_view tool;
};

constexpr std::array aliases{Alias{"open", "navigate"}, Alias{"script", "run_javascript"},
                             Alias{"close", "connection_finalize"}};

// A named browser is one connection, and --start-url is the operator's option.
bool has_flag(const Field& field) {
    return field.name != connection_field && field.name != "startUrl";
}

bool has_verb(const ToolSpec& tool) {
    return tool.scope != Scope::NewConnection;
}

std::string flag_name(const Field& field) {
    return OptionSpec{std::string(field.name)}.flag();
}

std::string verb_of(const ToolSpec& tool) {
    const auto* const alias = std::ranges::find(aliases, tool.form.name, &Alias::tool);
    return std::string(alias == aliases.end() ? tool.form.name : alias->verb);
}

std::string usage_of(const ToolSpec& tool) {
    // Their first word is a file, which the command itself reads or writes.
    if (tool.form.name == "screenshot") return "screenshot [FILE]";
    if (tool.form.name == "run_javascript") return "script FILE [timeout-ms]";
    std::string usage = verb_of(tool);
    for (const Field& field : tool.form.fields) {
        if (has_flag(field)) usage += field.required ? " " + flag_name(field) : " [" + flag_name(field) + "]";
    }
    return usage;
}

// "12" or "640,312"
std::optional<Json> place_in(const std::string& word) {
    Json numbers = Json::array();
    for (const std::string& part : split(word, ",")) {
        const auto number = parse_number(part);
        if (!number) return std::nullopt;
        numbers.push_back(*number);
    }
    if (numbers.size() == 1) return numbers[0];
    return numbers.size() == 2 ? std::optional(numbers) : std::nullopt;
}

// Nothing if the word is not of the field's type.
std::optional<Json> value_of(const std::string& word, const Field& field) {
    switch (field.type) {
        case FieldType::Integer:
        case FieldType::Number: return parse_number(word) ? std::optional<Json>(word) : std::nullopt;
        case FieldType::Flag:
            if (word == "true" || word == "yes" || word == "accept") return true;
            if (word == "false" || word == "no" || word == "dismiss") return false;
            return std::nullopt;
        case FieldType::Texts: return split(word, ",+");
        case FieldType::Place: return place_in(word);
        case FieldType::Places: {
            Json path = Json::array();
            for (const std::string& part : split(word, " ")) path.push_back(place_in(part).value_or(part));
            return path;
        }
        default: break;
    }
    if (!field.choices.empty() && std::ranges::count(field.choices, word) == 0) return std::nullopt;
    const bool is_bare_phrase = field.name == "description" && quoted_phrase(word).empty();
    return is_bare_phrase ? fmt::format("\"{}\"", word) : word;
}

Json flag_arguments(const ToolSpec& tool, const std::map<std::string, std::string>& flags) {
    Json arguments = Json::object();
    for (const auto& given : flags) {
        const std::string& flag = given.first;
        const auto field = std::ranges::find_if(tool.form.fields, [&](const Field& each) {
            return flag == "--" + flag_name(each) || flag == "--no-" + flag_name(each);
        });
        if (field == tool.form.fields.end())
            throw Error(Code::BadInput, "{} has no {}. The form is: tab {}", verb_of(tool), flag, usage_of(tool));
        const auto value = value_of(given.second, *field);
        if (!value) throw Error(Code::BadInput, "{} cannot be {}.", flag, in_quotes(shorten(given.second, 60)));
        arguments[field->name] = flag.starts_with("--no-") ? Json(*value == false) : *value;
    }
    return arguments;
}

// Those that bare words can fill, in order, the target first. A point is one word, and an optional switch is only a
// flag.
std::vector<Field> open_fields(const ToolSpec& tool, const Json& arguments) {
    std::vector<Field> fields = tool.form.fields;
    // Or the first of two words that were meant as one text would be taken for a field's name.
    const bool takes_text = std::ranges::count(fields, "text", &Field::name) > 0;
    std::erase_if(fields, [&](const Field& field) {
        if (field.name == "description" && takes_text) return true;
        return field.name == connection_field || field.name == "y" || arguments.contains(field.name) ||
               (field.type == FieldType::Flag && !field.required);
    });
    for (const std::string_view target : {"x", "index"}) {
        const auto field = std::ranges::find(fields, target, &Field::name);
        if (field != fields.end()) std::rotate(fields.begin(), field, field + 1);
    }
    return fields;
}

}  // namespace

const ToolSpec& tool_for(const std::string& verb) {
    std::string name = verb;
    std::ranges::replace(name, '-', '_');
    std::vector<std::string> known;
    for (const ToolSpec& tool : tool_table()) {
        if (!has_verb(tool)) continue;
        known.push_back(verb_of(tool));
        if (name == tool.form.name || name == known.back()) return tool;
    }
    throw Error(Code::BadInput, "tab has no verb {}. Did you mean {}? See `browser-agent tab --help`.",
                in_quotes(shorten(verb, 40)), nearest(name, known));
}

std::vector<Argument> field_flags() {
    std::vector<Argument> flags;
    for (const ToolSpec& tool : tool_table()) {
        for (const Field& field : tool.form.fields) {
            const std::string name = flag_name(field);
            if (!has_verb(tool) || !has_flag(field) || std::ranges::count(flags, "--" + name, &Argument::name) > 0)
                continue;
            flags.push_back({"--" + name, field.type == FieldType::Flag ? "" : "VALUE"});
            if (field.type == FieldType::Flag) flags.push_back({"--no-" + name});
        }
    }
    return flags;
}

Json arguments_for(const ToolSpec& tool, std::vector<std::string> words,
                   const std::map<std::string, std::string>& flags) {
    Json arguments = flag_arguments(tool, flags);
    const std::vector<Field> fields = open_fields(tool, arguments);
    auto owed = std::ranges::count(fields, true, &Field::required);
    const bool starts_with_point = std::ssize(words) >= owed + 2 && parse_number(words[0]) && parse_number(words[1]);
    if (starts_with_point && std::ranges::count(fields, "x", &Field::name) > 0) {
        words[1] = fmt::format("{},{}", words[0], words[1]);
        words.erase(words.begin());
    }
    for (const Field& field : fields) {
        if (std::ssize(words) <= (field.required ? 0 : owed)) continue;
        if (field.name == "x") {
            const auto point = place_in(words.front());
            if (!point || !point->is_array()) continue;
            arguments.update({{"x", point->at(0)}, {"y", point->at(1)}});
        } else if (const auto value = value_of(words.front(), field)) {
            // Text after a target would be a second target.
            if (field.name == "description" && (arguments.contains("index") || arguments.contains("x"))) continue;
            arguments[field.name] = *value;
        } else {
            continue;
        }
        words.erase(words.begin());
        owed -= field.required ? 1 : 0;
    }
    if (!fields.empty() && fields.back().type == FieldType::TextOrTexts && owed == 0 && !words.empty()) {
        Json& last = arguments[fields.back().name];
        words.insert(words.begin(), last.get<std::string>());
        last = std::exchange(words, {});
    }
    if (words.empty() && owed == 0) return arguments;
    const std::string problem = words.empty() ? "needs more" : "does not take " + in_quotes(shorten(words.front(), 60));
    throw Error(Code::BadInput, "{} {}. The form is: tab {}", verb_of(tool), problem, usage_of(tool));
}

std::vector<Verb> verbs() {
    std::vector<Verb> all{{"list", "list", "Names the browsers that are running."}};
    for (const ToolSpec& tool : tool_table()) {
        if (has_verb(tool)) all.push_back({verb_of(tool), usage_of(tool), tool.description()});
    }
    return all;
}

}  // namespace browser_agent::tab
