#include "config/option_table.h"

#include <cctype>
#include <type_traits>
#include <utility>

#include "base/text.h"
#include "config/readers/readers.h"

namespace browser_agent {
namespace {

using namespace option_readers;

// "pageExtractionLLM" gives page, extraction, llm, and "ignoreHTTPSErrors" ignore, https, errors.
std::string words_of(std::string_view name, char separator) {
    std::string words;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const auto is_lower = [&](std::size_t at) { return at < name.size() && std::isupper(name[at]) == 0; };
        if (i > 0 && !is_lower(i) && (is_lower(i - 1) || is_lower(i + 1))) words += separator;
        words += name[i];
    }
    return ascii_lower(words);
}

// Where Options keeps one option. Each function gives a form in which that option can be written.
template <typename Value>
class Field {
public:
    explicit Field(Value& (*place)(Options&)) : place_(place) {}

    [[nodiscard]] OptionValue value(std::string placeholder, auto read, std::string default_text = {}) const {
        return change(
            std::move(placeholder),
            [place = place_, read](Options& options, const Json& given) { place(options) = read(given); },
            std::move(default_text));
    }

    // For an option that does more than to replace the value.
    [[nodiscard]] static OptionValue change(std::string placeholder, OptionReader read, std::string default_text = {}) {
        return {FlagForm::Value, std::move(placeholder), std::move(default_text), std::move(read)};
    }

    [[nodiscard]] OptionValue text(std::string placeholder) const {
        return value(std::move(placeholder), read_text, initial());
    }

    [[nodiscard]] OptionValue list(std::string placeholder) const {
        return value(std::move(placeholder), read_list).repeated();
    }

    [[nodiscard]] OptionValue on_off() const { return value("", read_switch, fmt::to_string(initial())).as_switch(); }

    // It is stored as the type of `most`.
    template <typename Integer>
    [[nodiscard]] OptionValue integer(std::int64_t least, Integer most) const {
        const auto read = [=](const Json& given) { return static_cast<Integer>(read_integer(given, least, most)); };
        if constexpr (std::is_integral_v<Value>) return value("N", read, fmt::to_string(initial()));
        return value("N", read);
    }

    [[nodiscard]] OptionValue number(std::string placeholder, double least, double most) const {
        return value(std::move(placeholder), [=](const Json& given) { return read_number(given, least, most); });
    }

    // The names are in the order of the enumeration's values.
    [[nodiscard]] OptionValue choice(const std::vector<std::string>& names) const {
        const auto read = [names](const Json& given) { return static_cast<Value>(read_choice(given, names)); };
        return value(join(names, "|"), read, names[static_cast<std::size_t>(initial())]);
    }

private:
    [[nodiscard]] Value initial() const {
        static Options defaults;
        return place_(defaults);
    }

    Value& (*place_)(Options&);
};

std::vector<OptionGroup> listed_options() {
    std::vector<OptionGroup> groups;
#define GROUP(title) groups.push_back({title})
#define PART(path, name, form, ...)  \
    groups.back().options.push_back( \
        {name, Field(+[](Options& options) -> auto& { return options.path; }).form, __VA_ARGS__})
#define OPTION(type, member, initial, ...) PART(member, __VA_ARGS__)
#include "config/option_list.h"
    return groups;
}

}  // namespace

OptionValue OptionValue::as_switch() && {
    form = FlagForm::Switch;
    return std::move(*this);
}

OptionValue OptionValue::repeated() && {
    form = FlagForm::Repeated;
    return std::move(*this);
}

OptionValue OptionValue::confidential() && {
    is_confidential = true;
    return std::move(*this);
}

std::string OptionSpec::flag() const {
    return own_flag.empty() ? words_of(name, '-') : own_flag;
}

std::string OptionSpec::variable() const {
    return "BROWSER_AGENT_" + ascii_upper(words_of(name, '_'));
}

const std::vector<OptionGroup>& option_table() {
    static const std::vector<OptionGroup> table = listed_options();
    return table;
}

}  // namespace browser_agent
