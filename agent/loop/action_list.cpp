#include "agent/loop/action_list.h"

#include <algorithm>

#include "agent/actions/handlers/keyboard.h"
#include "agent/actions/handlers/navigation.h"
#include "agent/locate/phrase.h"
#include "agent/locate/target.h"

namespace browser_agent {
namespace {

constexpr std::string_view page_changed = "the page changed";

std::vector<Place> given_places(const Action& action) {
    std::vector<Place> places = action.places();
    std::erase_if(places, [](const Place& place) { return !place.has_index_or_point() && place.phrase().empty(); });
    return places;
}

bool goes_to_focus(const Action& action) {
    return action.as<TypeAction>() != nullptr || action.as<SendKeysAction>() != nullptr;
}

}  // namespace

void ActionList::note(const Outcome& outcome) {
    const Action& action = outcome.action;
    if (action.spec().effect == Effect::Changes && !given_places(action).empty()) has_known_focus_ = true;
    if (outcome.arrival) {
        const bool was_asked = action.as<SwitchTabAction>() != nullptr ||
                               (action.spec().effect == Effect::ChangesBrowser && action.as<DialogAction>() == nullptr);
        move_ = was_asked ? Move::Asked : Move::Followed;
        has_known_focus_ = false;
    }
    const auto has_arrived = [&](Arrival::Kind kind) { return outcome.arrival && outcome.arrival->kind == kind; };
    if (outcome.ends_list || has_arrived(Arrival::Kind::NoTab)) end_ = page_changed;
    if (has_arrived(Arrival::Kind::OpenDialog)) end_ = "a dialog opened";
    // The next would often send the form, before the model has read of it.
    if (outcome.spoilt) end_ = "a field holds less than you typed";
    if (outcome.picture) end_ = "a step shows one picture";
    if (outcome.error) end_ = "the one before failed";
}

std::string_view ActionList::objection_to(const Action& next, const Progress& progress) const {
    if (!end_.empty() || move_ == Move::None) return end_;
    const ActionSpec& spec = next.spec();
    // The person agreed to the list on the page that they were shown.
    if (spec.ends_task || (options_.confirm && spec.changes_something())) return page_changed;
    const std::vector<Place> places = given_places(next);
    bool may_run = std::ranges::all_of(places, [&](const Place& place) { return is_certain(place, progress); });
    if (places.empty() && goes_to_focus(next)) {
        may_run = has_known_focus_;
    } else if (places.empty() && spec.changes_something()) {
        // The rest act on whatever page is there, unless they name their own.
        const auto* closing = next.as<CloseTabAction>();
        may_run = move_ == Move::Asked || next.as<NavigateAction>() != nullptr || next.as<BackAction>() != nullptr ||
                  (closing != nullptr && closing->tab);
    }
    if (may_run) return "";
    const bool goes_by_name = !places.empty() && !places[0].index && !places[0].phrase().empty();
    return goes_by_name ? "the page changed, and the next one's name is missing there, or may mean another control"
                        : page_changed;
}

bool ActionList::is_certain(const Place& place, const Progress& progress) const {
    const auto tab = driver_.context().current(progress);
    const bool is_same_document = is_on_seen_document(progress);
    if (!place.index && place.phrase().empty()) return is_same_document && tab->url() == seen_.url;
    // Words that named a control of the page that was left were probably meant for that one.
    if (!place.index && !is_same_document && move_ == Move::Followed && !controls_named(seen_, place.phrase()).empty())
        return false;
    return TargetFinder{tab, driver_.observer(), tab->viewport(), progress}.is_certain(place);
}

bool ActionList::is_on_seen_document(const Progress& progress) const {
    const auto tab = driver_.context().current(progress);
    return tab->number() == seen_.tab && tab->main_frame().document == seen_.document;
}

}  // namespace browser_agent
