#include "agent/flow/step_resolver.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <vector>

#include "agent/actions/handlers/dropdown.h"
#include "agent/actions/handlers/keyboard.h"
#include "agent/actions/handlers/navigation.h"
#include "agent/actions/handlers/view.h"
#include "agent/actions/input/text_field.h"
#include "agent/flow/flow_step.h"
#include "agent/flow/locator.h"
#include "agent/flow/pattern.h"
#include "base/text.h"
#include "base/text/case_folding.h"
#include "credentials/literal.h"
#include "vision/placement.h"

namespace browser_agent {
namespace {

// In pixels: layouts differ by fractions.
constexpr double size_tolerance = 2;

void expand_within(Json& value, const Variables& variables) {
    if (value.is_string()) value = expand(value.get<std::string>(), variables);
    if (!value.is_structured()) return;
    for (Json& inner : value) expand_within(inner, variables);
}

// For what only brings a target within reach, and so is no action of the run's.
template <typename Typed>
Outcome perform_on(const Element& element, const RunScope& run) {
    const Typed action{.target = {.index = run.driver.observer().index_of(element)}};
    Outcome outcome =
        run.dispatcher.perform({.action = action, .is_confirmed = true, .is_journaled = false}, run.progress);
    if (outcome.error) throw Error(*outcome.error);
    return outcome;
}

ViewPoint point_on(const Element& element, const Spot& spot, const std::string& words, const RunScope& run) {
    const Size view = run.resources.options.viewport;
    for (const bool may_scroll : {true, false}) {
        const ViewRect box = identify(element, run.progress).box;
        if (std::abs(box.right - box.left - spot.size.width) > size_tolerance ||
            std::abs(box.bottom - box.top - spot.size.height) > size_tolerance) {
            throw Error(Code::NotFound, "The {} has another size than when a point on it was recorded.", words);
        }
        const ViewPoint point{std::round(box.left + spot.x), std::round(box.top + spot.y)};
        const bool is_in_view = point.x >= 0 && point.y >= 0 && point.x < view.width && point.y < view.height;
        const auto hit = is_in_view ? hit_at(element.world.tab(), point, run.progress) : std::nullopt;
        if (hit && hit->element.world.frame().id == element.world.frame().id &&
            identify(hit->element, run.progress).element.handle == element.handle) {
            return point;
        }
        if (!may_scroll) break;
        perform_on<ScrollAction>(element, run);
    }
    throw Error(Code::NotActionable, "The recorded point on the {} is covered or out of view.", words);
}

// select_dropdown settles for a part of a label, and "Mug" is a part of "Mug holder".
void require_whole_label(const Element& element, const std::string& text, const RunScope& run) {
    const Target dropdown = dropdown_of(element, run.progress);
    auto options = list_options(dropdown, Stage::Untried, run.progress).options;
    if (options.empty() && !run.resources.options.confirm) {
        options = perform_on<DropdownOptionsAction>(element, run).result_of<DropdownOptionsAction>()->options;
    }
    const std::string wanted = fold_case(trim(text));
    if (std::ranges::any_of(options, [&](const ListOption& option) { return fold_case(option.label) == wanted; }))
        return;
    if (std::ranges::any_of(options,
                            [&](const ListOption& option) { return contains(fold_case(option.label), wanted); }))
        throw Error(Code::NotFound, "No option is {}, though some have it in their label.", in_quotes(text));
}

int tab_at(const FlowStep& step, const Variables& variables, const std::string& home, Context& context) {
    std::vector<int> numbers;
    for (const auto& tab : context.tabs()) {
        if (fits(step.tab_url, place_of(tab->url(), home), variables)) numbers.push_back(tab->number());
    }
    if (numbers.size() == 1) return numbers.front();
    if (std::ranges::count(numbers, integer_at(step.action, "tab")) > 0) return integer_at(step.action, "tab");
    throw Error(numbers.empty() ? Code::NotFound : Code::NotUnique, "{} tabs are on {}.", numbers.size(), step.tab_url);
}

void require_dialog(const FlowStep& step, const Variables& variables, const std::optional<Dialog>& dialog) {
    if (!dialog) throw Error(Code::NotFound, "No dialog is open.");
    if (step.asks.empty() || fits(step.asks, dialog->message, variables)) return;
    throw Error(Code::NotFound, "The dialog asks {}, and not {}.", in_quotes(shorten(dialog->message, 200)),
                in_quotes(expand(step.asks, variables)));
}

// In a flow, a line break at the end of a step's own text submits a field of one line. One from a variable never does.
bool ends_in_enter(const FlowStep& step, const std::map<std::string, Element>& elements,
                   const std::shared_ptr<Page>& tab, const Progress& progress) {
    if (!step.is<TypeAction>() || !text_at(step.action, "text").ends_with('\n')) return false;
    const auto field = elements.empty() ? find_focus(tab, progress) : inspect_field(elements.begin()->second, progress);
    return field && field->is_input;
}

// A fallback serves only where the recorded element is missing.
std::pair<Element, const Locator*> locate_first(const Locator& locator, std::span<const Locator> fallbacks,
                                                const Variables& variables, const std::shared_ptr<Page>& tab,
                                                const Progress& progress) {
    try {
        return {locate(locator, variables, tab, progress), &locator};
    } catch (const Error& error) {
        if (error.code() != Code::NotFound || fallbacks.empty()) throw;
        return locate_first(fallbacks.front(), fallbacks.subspan(1), variables, tab, progress);
    }
}

void put_place(Json& action, const std::string& key, const Json& place) {
    if (key != "target") {
        action[key] = place;
    } else if (member(action, "path").is_array() && place.contains("x")) {
        for (Json& point : action["path"])
            point = {{"x", number_at(place, "x") + number_at(point, "x")},
                     {"y", number_at(place, "y") + number_at(point, "y")}};
    } else {
        action.update(place);
    }
}

}  // namespace

ResolvedStep resolve_step(const FlowStep& step, const Variables& variables, const std::string& home,
                          const RunScope& run) {
    Driver& driver = run.driver;
    ResolvedStep resolved{expanded_action(step, variables, home), driver.observer().shown()};
    const auto tab = driver.context().current(run.progress);
    if (step.is<DialogAction>()) require_dialog(step, variables, tab->dialog());
    if (!step.tab_url.empty()) resolved.action["tab"] = tab_at(step, variables, home, driver.context());
    if (step.is<TypeAction>()) {
        Variables literal = variables;
        for (auto& [variable, value] : literal) value = marked_literal(value);
        resolved.action["text"] = member(expanded_action(step, literal, home), "text");
    }

    std::map<std::string, Element> elements;
    std::map<std::string, const Locator*> locators;
    for (const auto& [key, locator] : step.places) {
        const auto [element, fitting] = locate_first(locator, step.fallbacks, variables, tab, run.progress);
        elements.emplace(key, element);
        locators[key] = fitting;
    }
    if (ends_in_enter(step, elements, tab, run.progress)) resolved.action["submit"] = true;
    // Twice if there are two places, since reaching the second may scroll the first away.
    for (std::size_t round = elements.size(); round > 0; --round) {
        for (const auto& [key, element] : elements) {
            const Locator& locator = *locators.at(key);
            const int index = driver.observer().index_of(element);
            Json place{{"index", index}};
            if (locator.spot) {
                const Json before = resolved.action.value(key, Json());
                const ViewPoint point = point_on(element, *locator.spot, locator_words(locator, variables), run);
                place = {{"x", std::lround(point.x)}, {"y", std::lround(point.y)}};
                if (!before.is_null() && before != place) throw Error(Code::NotActionable, "The places keep moving.");
            }
            put_place(resolved.action, key, place);
            if (resolved.observation.control(index) != nullptr) continue;
            resolved.observation.offscreen.push_back({.kind = Line::Kind::Control,
                                                      .text = expand(locator.name, variables),
                                                      .index = index,
                                                      .role = locator.role});
        }
    }
    if (const auto target = elements.find("target"); target != elements.end()) {
        if (step.exact) require_whole_label(target->second, text_at(resolved.action, "text"), run);
        resolved.is_done_already =
            step.expect.checked && step.expect.checked == identify(target->second, run.progress).checked;
    }
    return resolved;
}

Json expanded_action(const FlowStep& step, const Variables& variables, const std::string& home) {
    Json action = step.action;
    for (auto&& item : action.items()) {
        if (takes_variables(item.key())) expand_within(item.value(), variables);
    }
    if (const std::string url = text_at(step.action, "url"); !url.empty())
        action["url"] = (url.starts_with('/') ? home : "") + expand_address(url, variables);
    return action;
}

std::string step_words(const FlowStep& step, const Variables& variables, const std::string& home) {
    const Json action = expanded_action(step, variables, home);
    std::string words = text_at(action, "action");
    for (const auto& [key, locator] : step.places)
        words += fmt::format("{} {}", key == "target" ? "" : " " + key, locator_words(locator, variables));
    for (const auto& [field, value] : action.items()) {
        if (field != "action") words += fmt::format(" {}={}", field, to_text(value));
    }
    return words;
}

}  // namespace browser_agent
