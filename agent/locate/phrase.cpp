#include "agent/locate/phrase.h"

#include <algorithm>
#include <utility>

#include "agent/locate/candidates.h"
#include "agent/locate/names.h"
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

}  // namespace

std::vector<const Line*> controls_named(const Observation& observation, const std::string& phrase) {
    const auto rank = [&](const Line* control) {
        return std::pair(match_name(control->text, phrase), control->point.has_value());
    };
    std::vector<const Line*> controls = observation.controls();
    std::erase_if(controls, [&](const Line* control) { return rank(control).first == NameMatch::None; });
    return best_of(std::move(controls), rank);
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
