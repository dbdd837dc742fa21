#include "agent/actions/input/options.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>

#include "agent/locate/names.h"
#include "base/text.h"
#include "base/text/case_folding.h"

namespace browser_agent {
namespace {

constexpr std::size_t longest_label = 80;
constexpr std::size_t most_options_in_error = 30;
constexpr std::string_view group_mark = " > ";

std::string with_group(const ListOption& option) {
    return option.group.empty() ? option.label : fmt::format("{}{}{}", option.group, group_mark, option.label);
}

// The label; where that is not enough, with its group; and where that is not enough either, with its number.
std::vector<std::string> distinct_names(const std::vector<ListOption>& options) {
    std::map<std::string, int> labels;
    std::map<std::string, int> grouped;
    for (const ListOption& option : options) {
        ++labels[option.label];
        ++grouped[with_group(option)];
    }
    std::map<std::string, int> numbers;
    std::vector<std::string> names;
    for (const ListOption& option : options) {
        std::string name = labels[option.label] == 1 ? option.label : with_group(option);
        // One without a group would go by the bare label, which fits the others too.
        if (labels[option.label] > 1 && (grouped[name] > 1 || option.group.empty()))
            name = fmt::format("{} #{}", name, ++numbers[name]);
        names.push_back(std::move(name));
    }
    return names;
}

struct Matches {
    std::vector<std::size_t> positions;
    OptionMatch kind = OptionMatch::None;
};

// By the very label, else in any letter case, else by a longer name, else by value, else by a part of the label.
Matches matches_of(const std::vector<ListOption>& options, const std::string& text) {
    const std::string wanted = fold_case(trim(text));
    const std::vector<std::string> names = distinct_names(options);
    const std::array<std::function<bool(std::size_t)>, 6> tests{
        [&](std::size_t at) { return options[at].label == trim(text); },
        [&](std::size_t at) { return fold_case(options[at].label) == wanted; },
        [&](std::size_t at) { return fold_case(names[at]) == wanted; },
        [&](std::size_t at) { return fold_case(with_group(options[at])) == wanted; },
        [&](std::size_t at) { return !wanted.empty() && fold_case(options[at].value) == wanted; },
        [&](std::size_t at) {
            return contains(fold_case(options[at].label), wanted) && !has_only_as_fragment(options[at].label, text);
        }};
    Matches found;
    for (const auto& test : tests) {
        for (std::size_t at = 0; at < options.size(); ++at) {
            if (test(at)) found.positions.push_back(at);
        }
        if (found.positions.empty()) continue;
        found.kind = &test == &tests.back() ? OptionMatch::Part : OptionMatch::Whole;
        break;
    }
    return found;
}

}  // namespace

std::string options_text(const std::vector<ListOption>& options, std::size_t most) {
    if (options.empty()) return "none";
    const std::vector<std::string> names = distinct_names(options);
    const bool has_groups =
        std::ranges::any_of(options, [&](const ListOption& option) { return option.group != options[0].group; });
    std::string text;
    for (std::size_t at = 0; at < options.size(); ++at) {
        if (at == most) return fmt::format("{} and {} more", text, options.size() - most);
        const ListOption& option = options[at];
        const bool begins_group = has_groups && option.group != (at == 0 ? "" : options[at - 1].group);
        if (at > 0) text += begins_group ? "; " : ", ";
        if (begins_group && !option.group.empty())
            text += fmt::format("under {}: ", in_quotes(shorten(option.group, longest_label)));
        text += in_quotes(shorten(names[at], 2 * longest_label));
        text += fmt::format("{}{}", option.is_selected ? " (selected)" : "", option.is_disabled ? " (disabled)" : "");
    }
    return text;
}

std::string label_in(std::string name) {
    if (const auto at = name.find(group_mark); at != std::string::npos) name.erase(0, at + group_mark.size());
    const auto number = name.rfind(" #");
    if (number != std::string::npos && parse_number(name.substr(number + 2))) name.erase(number);
    return name;
}

OptionMatch best_match(const OptionList& list, const std::string& text) {
    return matches_of(list.options, text).kind;
}

ListOption the_option(const OptionList& list, const std::string& text) {
    const Matches found = matches_of(list.options, text);
    // The rest of the list may have the whole label.
    if (found.kind == OptionMatch::None || (found.kind == OptionMatch::Part && !list.is_complete)) {
        throw Error(Code::NotFound, "No option is {}. The {}options are {}.", in_quotes(text),
                    list.is_complete ? "" : "list is too long to search to its end. Its first ",
                    options_text(list.options, most_options_in_error));
    }
    const ListOption& first = list.options[found.positions[0]];
    // A select may offer the same choice twice, as with the commonest countries on top.
    const auto is_first_again = [&](std::size_t at) {
        return list.kind != OptionList::Kind::Drawn && list.options[at].label == first.label &&
               list.options[at].value == first.value &&
               (first.value != first.label || list.options[at].group == first.group);
    };
    if (found.positions.size() > 1 && !std::ranges::all_of(found.positions, is_first_again)) {
        const std::vector<std::string> names = distinct_names(list.options);
        std::vector<ListOption> several;
        for (const std::size_t at : found.positions) several.push_back({.label = names[at]});
        throw Error(Code::NotUnique, "{} fits several options. Give one of {}.", in_quotes(text),
                    options_text(several, most_options_in_error));
    }
    if (first.is_disabled) throw Error(Code::NotActionable, "The option {} is disabled.", in_quotes(text));
    return first;
}

}  // namespace browser_agent
