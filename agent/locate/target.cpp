#include "agent/locate/target.h"

#include <algorithm>
#include <cmath>

#include "agent/locate/names.h"
#include "agent/locate/phrase.h"
#include "base/json/strict_json.h"
#include "base/text.h"
#include "vision/placement.h"

namespace browser_agent {
namespace {

// The words after the phrase, in a description such as "Remove" of "Toaster". Empty if there are none.
std::string owner_in(const Place& place) {
    const std::string description = place.description.value_or("");
    const auto phrase = description.find(place.phrase());
    const auto of = description.find(" of", phrase + place.phrase().size());
    return phrase == std::string::npos || of == std::string::npos ? "" : quoted_phrase(description.substr(of));
}

// Nothing unless the description names an owner, and one control of that name is its.
std::optional<Element> element_by_owner(const TargetFinder& finder, const Observation& now, const Place& place) {
    const std::string owner = owner_in(place);
    std::vector<const Line*> controls = now.controls();
    std::erase_if(controls, [&](const Line* control) {
        return owner.empty() || match_name(control->text, place.phrase()) < NameMatch::CaseFolded ||
               match_name(control->owner, owner) < NameMatch::CaseFolded;
    });
    return controls.size() == 1 ? std::optional(finder.observer.element(controls[0]->index)) : std::nullopt;
}

// Nothing if the point should decide.
std::optional<Element> element_by_phrase(const TargetFinder& finder, const Place& place) {
    const std::string phrase = place.phrase();
    const Observation now = finder.observer.look(finder.progress);
    if (auto owned = element_by_owner(finder, now, place)) return owned;
    const auto controls = controls_named(now, phrase);
    // The one that is in view may well be another's.
    if (!owner_in(place).empty() &&
        std::ranges::any_of(controls, [](const Line* each) { return !each->owner.empty(); }))
        throw Error(Code::NotFound, "No one {} is of {}. Give an index.", in_quotes(phrase),
                    in_quotes(owner_in(place)));
    auto elements = places_in_controls(controls, phrase, finder.observer, finder.progress);
    if (elements.empty() && !place.has_point()) elements = elements_with_phrase(finder.tab, phrase, finder.progress);
    if (elements.size() == 1) return elements[0];
    if (place.has_point()) return std::nullopt;
    if (elements.empty()) throw Error(Code::NotFound, "Nothing on the page says {}.", in_quotes(phrase));
    std::vector<std::string> indices;
    for (const Line* control : controls) indices.push_back(std::to_string(control->index));
    const bool are_controls = std::ranges::equal(controls, elements, [&](const Line* control, const Element& element) {
        return finder.observer.element(control->index).handle == element.handle;
    });
    throw Error(Code::NotUnique, "{} places say {}. Give {}.", elements.size(), in_quotes(phrase),
                are_controls ? "one of the indices " + join(indices, ", ") : "x and y");
}

}  // namespace

void from_json(const Json& json, ElementState& state) {
    read_member(json, "role", state.role);
    read_member(json, "name", state.name);
    read_member(json, "disabled", state.is_disabled);
    read_member(json, "checked", state.checked);
    read_member(json, "files", state.files);
}

Target target_of(const Element& element, const Progress& progress) {
    const Json described = element.call("describeTarget", {}, progress);
    return {element, std::nullopt, summary_of(described), described.get<ElementState>()};
}

std::optional<Target> target_at(const std::shared_ptr<Page>& tab, ViewPoint point, const Progress& progress) {
    const auto hit = hit_at(tab, point, progress);
    if (!hit) return std::nullopt;
    return Target{hit->element, point, summary_of(hit->described), hit->described.get<ElementState>()};
}

Target TargetFinder::find(const Place& place) const {
    if (place.index) return target_of(element(*place.index), progress);
    if (const auto named = place.phrase().empty() ? std::nullopt : element_by_phrase(*this, place)) {
        Target target = target_of(*named, progress);
        target.phrase = place.phrase();
        if (has_only_as_fragment(target.state.name, target.phrase))
            throw Error(Code::NotFound, "{} is only a fragment of {}. Give the whole name if that is meant.",
                        in_quotes(target.phrase), target.summary);
        return target;
    }
    if (!place.x || !place.y)
        throw Error(Code::InvalidAction, "Give an index, a quoted phrase in description, or x and y.");

    const ViewPoint in_view = point(place);
    const std::string written = fmt::format("({},{})", *place.x, *place.y);
    auto target = target_at(tab, in_view, progress);
    if (!target) return {std::nullopt, in_view, written};
    target->summary += " at " + written;
    return *target;
}

Element TargetFinder::element(int index) const {
    // An initial action comes before any observation, and means the index that `observe` prints.
    if (observer.shown().url.empty()) std::ignore = observer.look(progress);
    const Element& found = observer.element(index);
    if (found.world.is_current() && found.world.tab() != tab) {
        throw Error(Code::NotActionable, "Control {} is in tab {}. Switch to that tab first.", index,
                    found.world.tab()->number());
    }
    if (found.world.is_current() && found.world.call("isAsSeen", {found.handle}, progress) != true) {
        throw Error(Code::StaleElement,
                    "Control {} is gone, or stands for something else now. Use an index from the newest observation.",
                    index);
    }
    return found;
}

bool TargetFinder::is_certain(const Place& place) const {
    try {
        if (place.index) return element(*place.index).world.is_current();
        if (place.phrase().empty()) return false;
        const Observation now = observer.look(progress);
        return element_by_owner(*this, now, place) || is_sole_and_whole(now, tab, place.phrase(), progress);
    } catch (const Error& error) {
        rethrow_if_fatal(error, progress);
        return false;
    }
}

ViewPoint TargetFinder::point(const Place& place) const {
    const double x = place.x.value_or(0);
    const double y = place.y.value_or(0);
    if (x < 0 || y < 0 || x > points.width || y > points.height) {
        throw Error(Code::InvalidAction, "({},{}) is outside the view, which ends at ({},{}).", x, y, points.width,
                    points.height);
    }
    if (observer.is_outdated(progress))
        throw Error(Code::PageChanged, "The page that this point was on has been left.");
    const Size viewport = tab->viewport();
    return {std::min(std::round(x * viewport.width / points.width), viewport.width - 1.0),
            std::min(std::round(y * viewport.height / points.height), viewport.height - 1.0)};
}

}  // namespace browser_agent
