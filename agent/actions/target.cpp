#include "agent/actions/target.h"

#include <array>
#include <cmath>

#include "agent/locate/phrase.h"
#include "base/text.h"
#include "vision/placement.h"

namespace browser_agent {
namespace {

bool has_point(const Json& fields) {
    return fields.contains("x") && fields.contains("y");
}

Target target_of(const Element& element, const Progress& progress) {
    const Json facts = element.call("describeTarget", {}, progress);
    return {element, std::nullopt, summary_of(facts), facts};
}

// Nothing if the point should decide.
std::optional<Element> element_by_phrase(ActionScope& scope, const std::string& phrase, const Json& fields) {
    const Observation now = scope.observer.look(scope.progress);
    const auto controls = controls_named(now, phrase);
    if (controls.size() == 1) return scope.observer.element(controls[0]->index);
    const auto texts =
        controls.empty() ? elements_with_phrase(scope.tab(), phrase, scope.progress) : std::vector<Element>();
    if (texts.size() == 1 && !has_point(fields)) return texts[0];
    if (has_point(fields)) return std::nullopt;
    if (controls.empty() && texts.empty())
        throw Error(Code::NotFound, "Nothing on the page says {}.", in_quotes(phrase));
    std::vector<std::string> indices;
    for (const Line* control : controls) indices.push_back(std::to_string(control->index));
    throw Error(Code::NotUnique, "{} places say {}. Give {}.", controls.size() + texts.size(), in_quotes(phrase),
                indices.empty() ? "x and y" : "one of the indices " + join(indices, ", "));
}

}  // namespace

std::string target_phrase(const Json& fields) {
    const std::string description = text_at(fields, "description");
    const std::string phrase = quoted_phrase(description);
    return phrase.empty() && !has_point(fields) ? std::string(trim(description)) : phrase;
}

bool names_target(const Json& fields) {
    return fields.contains("index") || has_point(fields);
}

Element indexed_element(ActionScope& scope, const Json& fields) {
    // An initial action comes before any observation, and means the index that `observe` prints.
    if (scope.observer.shown().url.empty()) std::ignore = scope.observer.look(scope.progress);
    const Element& element = scope.observer.element(integer_at(fields, "index"));
    if (element.world.is_current() && element.world.tab() != scope.tab()) {
        throw Error(Code::NotActionable, "Control {} is in tab {}. Switch to that tab first.",
                    integer_at(fields, "index"), element.world.tab()->number());
    }
    return element;
}

Target find_target(ActionScope& scope, const Json& fields) {
    if (fields.contains("index")) return target_of(indexed_element(scope, fields), scope.progress);

    if (const std::string phrase = target_phrase(fields); !phrase.empty()) {
        if (const auto element = element_by_phrase(scope, phrase, fields)) return target_of(*element, scope.progress);
    }
    if (!has_point(fields))
        throw Error(Code::InvalidAction, "Give an index, a quoted phrase in description, or x and y.");

    const ViewPoint point = scope.view_point(fields);
    const auto hit = hit_at(scope.tab(), point, scope.progress);
    const std::string place = fmt::format("({},{})", number_at(fields, "x"), number_at(fields, "y"));
    if (!hit) return {std::nullopt, point, place};
    return {hit->element, point, fmt::format("{} at {}", summary_of(hit->described), place), hit->described};
}

std::string quoted_phrase(std::string_view description) {
    using Marks = std::pair<std::string_view, std::string_view>;
    constexpr std::array<Marks, 6> marks{{{"\"", "\""}, {"“", "”"}, {"‘", "’"}, {"«", "»"}, {"`", "`"}, {" '", "'"}}};
    const std::string text = " " + std::string(description);  // An apostrophe opens a quote only after a space.
    for (const auto& [opening, closing] : marks) {
        const auto start = text.find(opening);
        if (start == std::string::npos) continue;
        const auto first = start + opening.size();
        const auto end = closing == "'" ? text.rfind(closing) : text.find(closing, first);
        if (end != std::string::npos && end > first) return std::string(trim(text.substr(first, end - first)));
    }
    return "";
}

}  // namespace browser_agent
