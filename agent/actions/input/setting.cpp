#include "agent/actions/input/setting.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

#include "agent/actions/input/aim.h"
#include "agent/actions/input/read_back.h"
#include "agent/actions/input/secret_rules.h"
#include "base/json/strict_json.h"
#include "base/text.h"
#include "base/text/case_folding.h"
#include "credentials/literal.h"

namespace browser_agent {
namespace {

constexpr int most_slider_steps = 1000;

struct Section {
    std::string name;
    std::string text;
    std::optional<double> largest;
};

std::vector<Section> sections_of(const Element& group, const Progress& progress) {
    std::vector<Section> sections;
    for (const Json& json : group.call("listSections", {}, progress)) {
        sections.push_back({required_member<std::string>(json, "name"), required_member<std::string>(json, "text"),
                            required_member<std::optional<double>>(json, "largest")});
    }
    return sections;
}

std::string joined(const std::vector<Section>& sections, std::string Section::* part, std::string_view separator) {
    std::vector<std::string> parts;
    for (const Section& section : sections) parts.push_back(section.*part);
    return join(parts, separator);
}

// By its separators or, if it has none and fills them all, by the sections' lengths.
std::vector<std::string> parts_for(const std::vector<Section>& sections, const std::string& text) {
    std::vector<std::string> parts = split(text, " /.,:-");
    if (parts.size() != 1 || parts[0].size() != joined(sections, &Section::text, "").size()) return parts;
    std::string_view rest = trim(text);
    parts.clear();
    for (const Section& section : sections) {
        parts.emplace_back(prefix_of(rest, section.text.size()));
        rest.remove_prefix(parts.back().size());
    }
    return parts;
}

bool shows_part(const Section& section, const std::string& part) {
    const auto number = parse_number(part);
    if (number && parse_number(section.text)) return number == parse_number(section.text);
    return !section.text.empty() && (fold_case(section.text).starts_with(fold_case(part)) ||
                                     fold_case(part).starts_with(fold_case(section.text)));
}

void type_part(ActionScope& scope, const TextField& field, std::size_t position, const std::string& part) {
    const Element& group = field.sections.value().group;
    const auto takes_focus = [&] {
        scope.begin_change();
        const bool has_focus = group.call("focusSection", {position}, scope.progress) == true;
        let_keystroke_land(group.world, true, scope.progress);
        return has_focus;
    };
    // The first try may only make the page draw the section anew.
    std::ignore = takes_focus();
    if (!takes_focus()) throw Error(Code::NotActionable, "{} did not keep the focus.", field.summary);
    if (part.empty()) scope.input().press({key_named("Delete")});
    for (const auto key : characters(part)) {
        scope.input().type(key);
        let_keystroke_land(group.world, true, scope.progress);
        // A name is complete once it is told from the others, and further letters would land in the next section.
        if (!parse_number(part) && shows_part(sections_of(group, scope.progress).at(position), part)) break;
    }
}

std::optional<double> slider_value(ActionScope& scope, const TextField& slider) {
    const Json value = slider.element.call("sliderValue", {}, scope.progress);
    return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

double step_slider(ActionScope& scope, const TextField& slider, double from, bool upward) {
    // Up and down mean the same in either direction of writing, but not every slider takes them.
    for (const auto* key : {upward ? "ArrowUp" : "ArrowDown", upward ? "ArrowRight" : "ArrowLeft"}) {
        scope.input().press({key_named(key)});
        if (slider_value(scope, slider) == from) scope.settle();
        if (const double now = slider_value(scope, slider).value_or(from); now != from) return now;
    }
    return from;
}

// A slider that a page draws for a hidden input follows that input, but may pass its value on only after a key.
TextEntry finish_by_keys(ActionScope& scope, const TextField& slider, const std::string& text) {
    scope.settle();
    const auto [before, now] = std::pair(parse_number(slider.value), slider_value(scope, slider));
    if (before && now && now != before) std::ignore = step_slider(scope, slider, *now, *now < *before);
    return set_slider(scope, slider, text);
}

// So that the page hears of one change, and by a key. Returns whether it got there: a page may step by itself.
bool arrives_by_one_key(ActionScope& scope, const TextField& slider, const std::string& text) {
    const auto wanted = parse_number(trim(text));
    const Json key = wanted ? slider.element.call("stopShortOf", {*wanted}, scope.progress) : Json();
    if (!key.is_string()) return false;
    scope.input().press({key_named(key.get<std::string>())});
    scope.settle();
    return slider_value(scope, slider) == wanted;
}

}  // namespace

TextEntry set_input(ActionScope& scope, const TextField& field, const std::string& text) {
    std::ignore = aim_at(scope, field.as_target(), IfDisabled::Refuse);
    scope.begin_change();
    const bool is_secret = scope.resources.secrets.has_placeholder(text);
    const bool is_drawn_slider = field.role == "slider" && field.is_hidden() && !is_secret;
    if (is_drawn_slider && arrives_by_one_key(scope, field, without_literal_marks(text)))
        return {.fate = TextEntry::Fate::Kept, .asked = text, .held = text};
    const Json value = field.element.call(
        "setValue", {is_secret ? fill_for(field.element, text, scope) : without_literal_marks(text), is_secret},
        scope.progress);
    if (!value.is_string())
        throw Error(Code::InvalidAction, "{} takes {}.", field.summary, field.value_form.value_or(""));
    scope.outcome.sent_input = true;
    if (is_drawn_slider) return finish_by_keys(scope, field, text);
    return read_back(scope, {field, value.get<std::string>()});
}

TextEntry set_slider(ActionScope& scope, const TextField& slider, const std::string& text) {
    const auto wanted = parse_number(trim(without_literal_marks(text)));
    if (!wanted) throw Error(Code::InvalidAction, "{} takes a number.", slider.summary);
    std::ignore = aim_at(scope, slider.as_target(), IfDisabled::Refuse);
    scope.begin_change();
    auto value = slider_value(scope, slider);
    if (!value || slider.element.call("focusControl", {}, scope.progress) != true)
        throw Error(Code::NotActionable, "{} takes no keys. Drag it.", slider.summary);
    const auto distance = [&](double from) { return std::abs(from - *wanted); };
    const auto has_arrived = [&] { return distance(*value) <= 1e-9 * std::max(1.0, std::abs(*wanted)); };
    for (int step = 0; step < most_slider_steps && !has_arrived(); ++step) {
        const double from = *value;
        value = step_slider(scope, slider, from, from < *wanted);
        if (distance(*value) >= distance(from)) break;
    }
    scope.settle();
    value = slider_value(scope, slider).value_or(*value);
    if (!has_arrived()) throw Error(Code::NotActionable, "{} did not get there, and is at {}.", slider.summary, *value);
    return {.fate = TextEntry::Fate::Kept, .asked = text, .held = fmt::format("{}", *value)};
}

TextEntry set_sections(ActionScope& scope, const TextField& field, const std::string& text) {
    const auto& [group, aimed_at] = field.sections.value();
    const std::vector<Section> before = sections_of(group, scope.progress);
    std::vector<std::string> parts = parts_for(before, without_literal_marks(text));
    if (parts.empty()) parts.resize(field.takes_text() ? 1 : before.size());
    const std::size_t first = parts.size() == before.size() ? 0 : aimed_at;
    bool fits = first + parts.size() <= before.size();
    for (std::size_t i = 0; fits && i < parts.size(); ++i)
        fits = parse_number(parts[i]).value_or(0) <= before[first + i].largest.value_or(INFINITY);
    if (!fits) {
        throw Error(Code::InvalidAction, "{} takes its sections in this order: {}.", field.summary,
                    joined(before, &Section::name, ", "));
    }

    std::ignore = aim_at(scope, field.as_target(), IfDisabled::Refuse);
    for (std::size_t i = 0; i < parts.size(); ++i) type_part(scope, field, first + i, parts[i]);
    scope.settle();
    const std::vector<Section> after = sections_of(group, scope.progress);
    const TextEntry entry{.fate = TextEntry::Fate::Kept, .asked = text, .held = joined(after, &Section::text, " ")};
    for (std::size_t i = 0; i < before.size(); ++i) {
        const bool was_typed = i >= first && i < first + parts.size();
        const auto is_right = [&](const Section& section) {
            if (!was_typed) return section.text == before[i].text;
            return parts[i - first].empty() ? !parse_number(section.text) : shows_part(section, parts[i - first]);
        };
        if (after.size() != before.size() || !is_right(after[i]))
            throw Error(Code::NotActionable, "{} did not take the text, and holds {}.", field.summary,
                        held_text(entry));
    }
    return entry;
}

}  // namespace browser_agent
