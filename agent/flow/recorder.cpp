#include "agent/flow/recorder.h"

#include <algorithm>
#include <cmath>

#include "agent/actions/handlers/dropdown.h"
#include "agent/actions/handlers/keyboard.h"
#include "agent/actions/handlers/navigation.h"
#include "agent/actions/handlers/pointer.h"
#include "agent/actions/input/aim.h"
#include "agent/actions/input/text_field.h"
#include "agent/flow/comparison.h"
#include "agent/flow/failed_attempts.h"
#include "base/text.h"
#include "base/text/case_folding.h"

namespace browser_agent {
namespace {

// Nothing where the action is about to fail, or the element cannot be described.
std::optional<ElementSnapshot> snapshot_target(const TargetFinder& finder, const Place& place, bool needs_spot) {
    try {
        const bool is_focus = !place.has_index_or_point() && !place.description;
        const Target target = is_focus ? find_field(finder, place).as_target() : finder.find(place);
        auto snapshot =
            target.element ? snapshot_element(*target.element, target.point, finder.progress) : std::nullopt;
        if (snapshot && snapshot->identity.is_whole && !needs_spot) snapshot->spot.reset();
        return snapshot;
    } catch (const Error& error) {
        rethrow_if_fatal(error, finder.progress);
        return std::nullopt;
    }
}

// A path is kept as the way from its first point, which is a spot on an element.
void snapshot_path(const TargetFinder& finder, const std::vector<Place>& path, RecordedAction& recorded) {
    recorded.snapshots["target"] = std::nullopt;
    if (std::ranges::any_of(path, [](const Place& place) { return place.index.has_value(); })) return;
    recorded.snapshots["target"] = snapshot_target(finder, path.front(), true);
    const ViewPoint start = finder.point(path.front());
    Json& way = recorded.step.action["path"] = Json::array();
    for (const Place& place : path) {
        const ViewPoint point = finder.point(place);
        way.push_back({{"x", std::lround(point.x - start.x)}, {"y", std::lround(point.y - start.y)}});
    }
}

void snapshot_drag(const TargetFinder& finder, const DragAction& drag, RecordedAction& recorded) {
    const std::vector<Place> places = drag.places();
    for (const char* field : {"from", "to"}) recorded.step.action.erase(field);
    if (drag.path.size() > 2 || (drag.path.size() == 2 && !places[0].index && !places[1].index)) {
        snapshot_path(finder, places, recorded);
    } else if (places.size() == 2) {
        recorded.snapshots["from"] = snapshot_target(finder, places[0], true);
        recorded.snapshots["to"] = snapshot_target(finder, places[1], true);
        recorded.step.action.erase("path");
    }
}

}  // namespace

PageState page_state_of(Driver& driver, const Progress& progress) {
    const auto tab = driver.context().current(progress);
    const int status = tab->loading().status;
    return {tab->url(), status >= 400 ? status : 0, driver.downloads().size()};
}

void FlowRecorder::observed(const Observation& observation) {
    seen_.add(observation, recording_.size());
    is_retry_asked_ = std::ranges::any_of(observation.in_view, asks_to_retry, &Line::text);
    if (!is_last_action_open_) return;
    recording_.back().after = page_state_of(run_.driver, run_.progress);
    if (is_retry_asked_) recording_.back().retry_asked_after = true;
}

void FlowRecorder::before_action(const Action& action, Size points) {
    is_last_action_open_ = false;
    begun_.reset();
    if (action.spec().in_flows == FlowRole::LeftOut) return;
    try {
        begun_ = prepare(action, points);
    } catch (const Error& error) {
        rethrow_if_fatal(error, run_.progress);
        begun_ = RecordedAction{.step = hand_over("The page could not be read here.")};
    }
}

RecordedAction FlowRecorder::prepare(const Action& action, Size points) const {
    if (action.spec().in_flows == FlowRole::NeedsPerson) return {.step = hand_over("A person was asked here.")};

    Driver& driver = run_.driver;
    const TargetFinder finder{driver.context().current(run_.progress), driver.observer(), points, run_.progress};
    RecordedAction recorded{.step = {.action = action.redacted(run_.resources.secrets.redactor()).json()},
                            .before = page_state_of(driver, run_.progress)};
    FlowStep& step = recorded.step;
    const std::vector<Place> places = action.places();
    const Targeting targeting = places.empty() ? Targeting::None : action.spec().targeting;
    if (const auto* drag = action.as<DragAction>()) {
        snapshot_drag(finder, *drag, recorded);
    } else if (const auto* hover = action.as<HoverAction>(); hover != nullptr && !hover->path.empty()) {
        for (const char* field : {"index", "description", "x", "y"}) step.action.erase(field);
        snapshot_path(finder, hover->path, recorded);
    } else if (targeting != Targeting::None && (targeting != Targeting::Optional || places[0].index)) {
        recorded.snapshots["target"] = snapshot_target(finder, places[0], false);
        for (const char* field : {"index", "description", "x", "y"}) step.action.erase(field);
    } else if (targeting == Targeting::Optional && places[0].has_point()) {
        const ViewPoint point = finder.point(places[0]);
        step.action.update({{"x", std::lround(point.x)}, {"y", std::lround(point.y)}});
    }
    if (const auto dialog = finder.tab->dialog(); dialog && step.is<DialogAction>()) step.asks = dialog->message;
    if (step.action.contains("tab")) step.tab_url = driver.context().tab(integer_at(step.action, "tab"))->url();
    return recorded;
}

void FlowRecorder::after_action(const Outcome& outcome) {
    if (!begun_ || outcome.error) return;
    RecordedAction recorded = *std::exchange(begun_, std::nullopt);
    const auto target = recorded.snapshots.find("target");
    if (recorded.step.is<ClickAction>() && target != recorded.snapshots.end() && target->second) {
        // The element that the flow names may be the control of the label that was clicked.
        const ElementIdentity& before = target->second->identity;
        const auto after = before.checked ? state_after_click(before.element, run_.progress) : std::nullopt;
        if (after && after->checked != before.checked) recorded.step.expect.checked = after->checked;
    }
    if (const auto* choice = outcome.result_of<SelectDropdownAction>())
        recorded.step.exact = fold_case(choice->label) == fold_case(trim(text_at(recorded.step.action, "text")));
    if (const auto* typed = outcome.result_of<TypeAction>(); typed != nullptr && typed->dropped_line_break) {
        std::string text = text_at(recorded.step.action, "text");
        recorded.step.action["text"] = text.erase(text.find_last_not_of('\n') + 1);  // In a flow, it would submit.
    }
    recorded.after = page_state_of(run_.driver, run_.progress);
    recorded.retry_asked_before = is_retry_asked_;
    recorded.retry_asked_after = std::ranges::any_of(outcome.notices, asks_to_retry);  // In an alert.
    add(std::move(recorded), outcome);
}

void FlowRecorder::keep(const FlowStep& step, const Outcome& outcome, const PageState& before, bool went_as_expected) {
    RecordedAction recorded{.step = step, .was_replayed = true, .before = before};
    if (!went_as_expected) {
        recorded.step.expect = {};
        recorded.after = page_state_of(run_.driver, run_.progress);
    }
    add(std::move(recorded), outcome);
}

void FlowRecorder::add(RecordedAction recorded, const Outcome& outcome) {
    is_last_action_open_ = recorded.after.has_value();
    recording_.push_back(std::move(recorded));
    // What an action says of itself repeats its own text, which is not something read.
    if (outcome.action.spec().is_finding) seen_.add(outcome.summary.text(), recording_.size());
    for (const std::string& notice : outcome.notices) seen_.add(notice, recording_.size());
    for (const PageMessage& message : outcome.messages) seen_.add(message.text(), recording_.size());
    if (outcome.arrival) seen_.add(outcome.arrival->url, recording_.size());
}

std::optional<Flow> FlowRecorder::finish(const Flow* earlier) const {
    Flow flow = build_flow(recording_, seen_, inputs_, earlier);
    if (earlier == nullptr) return flow;
    const auto replayed = static_cast<std::size_t>(std::ranges::count_if(recording_, &RecordedAction::was_replayed));
    // A model that adds nothing to a flow that broke off has found that there was nothing to do this time.
    const bool has_news = recording_.size() > replayed ||
                          (replayed == earlier->steps.size() && (recording_.empty() || recording_.back().after));
    // A server's error says nothing of the next run.
    const bool met_error = std::ranges::any_of(recording_, [](const RecordedAction& recorded) {
        return recorded.was_replayed && recorded.after && recorded.after->http_error != 0;
    });
    if (!has_news || met_error || flow == *earlier) return std::nullopt;
    if (!can_replace(earlier->steps, flow.steps, replayed) || !keeps_variable_steps(*earlier, flow))
        return std::nullopt;
    return flow;
}

}  // namespace browser_agent
