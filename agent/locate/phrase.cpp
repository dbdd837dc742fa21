#include "agent/locate/phrase.h"

#include <algorithm>
#include <array>
#include <utility>

#include "agent/locate/candidates.h"
#include "agent/locate/names.h"
#include "base/json/strict_json.h"
#include "vision/text_search.h"

namespace browser_agent {
namespace {

template <typename Item, typename Rank>
std::vector<Item> best_of(std::vector<Item> items, Rank rank) {
    if (items.empty()) return items;
    const auto best = rank(*std::ranges::max_element(items, {}, rank));
    std::erase_if(items, [&](const Item& item) { return rank(item) < best; });
    return items;
}

// It does not matter where on such a control a click lands.
bool acts_as_one(const Line& control) {
    constexpr std::array roles{"button", "link", "checkbox", "radio", "switch", "tab", "option", "combobox"};
    return std::ranges::count(roles, control.role) > 0 || control.role.starts_with("menuitem");
}

}  // namespace

std::vector<const Line*> controls_named(const Observation& observation, const std::string& phrase) {
    const auto rank = [&](const Line* control) {
        return std::pair(match_name(control->text, phrase), control->point.has_value());
    };
    std::vector<const Line*> controls = observation.controls();
    std::erase_if(controls, [&](const Line* control) { return rank(control).first == NameMatch::None; });
    return best_of(std::move(controls), rank);
}

std::vector<Element> places_in_controls(const std::vector<const Line*>& controls, const std::string& phrase,
                                        const Observer& observer, const Progress& progress) {
    struct Found {
        Element element;
        bool is_whole = true;
    };
    std::vector<Found> places;
    for (const Line* control : controls) {
        const Element element = observer.element(control->index);
        const bool is_part = match_name(control->text, phrase) == NameMatch::Partial;
        const Json holders =
            is_part && !acts_as_one(*control) ? element.call("holdersOfPhrase", {phrase}, progress) : Json::array();
        if (holders.empty()) places.push_back({element});
        for (const Json& holder : holders) {
            const int handle = required_member<int>(holder, "handle");
            // Rows may lie in one another.
            if (std::ranges::none_of(places, [&](const Found& place) {
                    return place.element.handle == handle && place.element.world.frame().id == element.world.frame().id;
                }))
                places.push_back({{element.world, handle}, required_member<bool>(holder, "isWhole")});
        }
    }
    std::vector<Element> elements;
    for (Found& place : best_of(std::move(places), [](const Found& each) { return each.is_whole; }))
        elements.push_back(std::move(place.element));
    return elements;
}

bool is_sole_and_whole(const Observation& observation, const std::shared_ptr<Page>& tab, const std::string& phrase,
                       const Progress& progress) {
    const auto controls = controls_named(observation, phrase);
    if (controls.empty()) return std::ranges::count_if(find_matches(tab, phrase, progress), &TextMatch::is_whole) == 1;
    if (controls.size() > 1) return false;
    if (match_name(controls[0]->text, phrase) >= NameMatch::CaseFolded) return true;
    return !acts_as_one(*controls[0]) &&
           std::ranges::count_if(find_matches(tab, phrase, progress), &TextMatch::is_whole) == 1;
}

std::vector<Element> elements_with_phrase(const std::shared_ptr<Page>& tab, const std::string& phrase,
                                          const Progress& progress) {
    std::vector<Element> elements;
    const auto text_rank = [](const TextMatch& match) { return std::pair(match.is_whole, match.in_view); };
    for (TextMatch& match : best_of(find_matches(tab, phrase, progress), text_rank))
        elements.push_back(std::move(match.element));
    if (!elements.empty()) return elements;

    const auto is_name = [&](const std::string& name) { return match_name(name, phrase) >= NameMatch::CaseFolded; };
    const auto name_rank = [&](const Candidate& candidate) { return match_name(candidate.name, phrase); };
    const auto is_any = [](const std::string& /*frame*/) { return true; };
    for (Candidate& candidate : best_of(list_candidates(tab, any_control, is_name, is_any, progress).named, name_rank))
        elements.push_back(std::move(candidate.element));
    return elements;
}

}  // namespace browser_agent
