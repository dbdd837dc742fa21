#include "agent/flow/recorder.h"

#include <algorithm>
#include <cmath>

#include "agent/actions/handlers/documents.h"
#include "agent/actions/handlers/dropdown.h"
#include "agent/actions/handlers/keyboard.h"
#include "agent/actions/handlers/navigation.h"
#include "agent/actions/handlers/pointer.h"
#include "agent/actions/handlers/programs.h"
#include "agent/actions/input/aim.h"
#include "agent/actions/input/text_field.h"
#include "agent/flow/flow_step.h"
#include "agent/flow/pattern.h"
#include "base/text.h"
#include "base/text/case_folding.h"

namespace browser_agent {
namespace {

// In bytes. A longer line is content, and a shorter value is a part of many names by chance.
constexpr std::size_t longest_answer = 200;
constexpr std::size_t shortest_offered_value = 3;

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
    auto& [actions, seen] = recording_;
    has_looked_ = true;
    form_.observed(observation);
    gather();
    if (acting_) {
        Evidence& evidence = actions[*acting_].evidence;
        evidence.open = observation.under_way.traffic.open;
        evidence.in_view = troubles_in(observation);
        evidence.lines.clear();
        for (const Line& line : observation.in_view) {
            if (line.kind == Line::Kind::Text) evidence.lines.push_back(line.text);
        }
        const auto is_answer = [&](const std::string& line) {
            return line.size() <= longest_answer && has_letter(line) && !seen.has_line(line, *acting_);
        };
        const auto answer = std::ranges::find_if(evidence.lines, is_answer);
        // What a scroll brings into view is no answer.
        if (*acting_ + 1 == actions.size()) evidence.first_new_line = answer == evidence.lines.end() ? "" : *answer;
    }
    seen.add(observation, actions.size());
    if (is_last_action_open_) actions.back().after = page_state_of(run_.driver, run_.progress);
}

void FlowRecorder::gather() {
    std::vector<PageMessage> messages = run_.driver.take_messages();
    for (PageMessage& message : messages) {
        recording_.seen.add(message.text(), recording_.actions.size());
        if (recording_.actions.empty()) standing_alerts_.insert(message.text());
        if (acting_ && !(message.was_there && standing_alerts_.contains(message.text())))
            recording_.actions[*acting_].evidence.messages.push_back(std::move(message));
    }
    if (const auto tab = run_.driver.context().current_if_any(); tab && acting_) {
        Evidence& evidence = recording_.actions[*acting_].evidence;
        evidence.update(tab->requests_since(evidence.began));
    }
}

std::vector<Trouble> FlowRecorder::troubles_in(const Observation& observation) const {
    using enum Trouble::Kind;
    std::vector<Trouble> troubles;
    const UnderWay& under_way = observation.under_way;
    if (under_way.is_marked_busy || under_way.traffic.document != DocumentState::Whole) troubles.push_back({Busy});
    for (const Line* control : observation.controls()) {
        if (control->states.contains("invalid")) troubles.push_back({Invalid, control->text});
        for (const auto& [name, step] : entered_at_) {
            const bool is_offer = has_words(control->text, inputs_.task.variables.at(name)) &&
                                  !recording_.seen.has_line(control->text, step);
            if (is_offer) troubles.push_back({Offered, name});
        }
    }
    return troubles;
}

void FlowRecorder::before_step() {
    gather();
    is_last_action_open_ = false;
}

void FlowRecorder::before_action(const Action& action, Size points) {
    // A replay looks after each step, and must find the same.
    if (!has_looked_ && action.spec().in_flows != FlowRole::LeftOut) observed(run_.driver.look(run_.progress));
    before_step();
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
    // Its text is made of what the model saw in this one run.
    if (action.as<WriteFileAction>() != nullptr) return {.step = hand_over("The model wrote a file here.")};

    Driver& driver = run_.driver;
    const TargetFinder finder{driver.context().current(run_.progress), driver.observer(), points, run_.progress};
    RecordedAction recorded{.step = {.action = action.redacted(run_.resources.secrets.redactor()).json()},
                            .before = page_state_of(driver, run_.progress),
                            .untouched = form_.unchanged()};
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
    // A program that fails may have done a part of the work, which the later steps then leave out.
    const bool is_half_done = outcome.error && outcome.sent_input && outcome.action.spec().has_parts;
    if (!begun_ || (outcome.error && !is_half_done)) return;
    RecordedAction recorded = *std::exchange(begun_, std::nullopt);
    if (is_half_done) recorded.step = hand_over("A program failed halfway here.");
    if (const auto* program = outcome.result_of<RunJavascriptAction>()) {
        recorded.entered = program->trace.entered;
        if (program->trace.aims_by_view) recorded.step = hand_over("A program went by an index or a point here.");
    }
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
    add(std::move(recorded), outcome);
}

void FlowRecorder::after_step(const FlowStep& step, const Outcome& outcome, const PageState& before) {
    add({.step = step, .was_replayed = true, .before = before}, outcome);
}

void FlowRecorder::step_mismatched() {
    RecordedAction& recorded = recording_.actions.back();
    recorded.step.expect = {.checked = recorded.step.expect.checked};
    recorded.after = page_state_of(run_.driver, run_.progress);
    is_last_action_open_ = true;
}

void FlowRecorder::add(RecordedAction recorded, const Outcome& outcome) {
    auto& [actions, seen] = recording_;
    is_last_action_open_ = recorded.after.has_value();
    has_looked_ = false;
    if (recorded.step.acts()) {
        acting_ = actions.size();
        recorded.evidence = {.began = outcome.began, .ended = Clock::now(), .requests = outcome.requests};
        // One that was skipped has begun nothing.
        if (outcome.began == Clock::time_point()) recorded.evidence.began = Clock::now();
    }
    if (const auto* typed = outcome.result_of<TypeAction>()) {
        for (const auto& [name, value] : inputs_.task.variables) {
            if (trim(value).size() >= shortest_offered_value && has_words(typed->entry.asked, value))
                entered_at_.try_emplace(name, actions.size());
        }
    }
    recorded.position = actions.size();
    actions.push_back(std::move(recorded));
    // What an action says of itself repeats its own text, which is not something read.
    if (outcome.action.spec().is_finding) seen.add(outcome.summary.text(), actions.size());
    for (const std::string& notice : outcome.notices) seen.add(notice, actions.size());
    if (outcome.arrival) seen.add(outcome.arrival->url, actions.size());
}

bool FlowRecorder::has_models_steps() const {
    return std::ranges::any_of(recording_.actions,
                               [](const RecordedAction& each) { return !each.was_replayed && each.step.acts(); });
}

bool FlowRecorder::has_lost_write(const Branch* replayed) {
    gather();
    const std::vector<FlowStep> steps = replayed == nullptr ? std::vector<FlowStep>() : replayed->steps;
    const auto last = std::find_if(steps.rbegin(), steps.rend(), has_writes);
    const auto& actions = recording_.actions;
    const auto position = last == steps.rend() ? actions.size() : static_cast<std::size_t>(steps.rend() - last) - 1;
    const std::string home = written_origin(inputs_.task.start_url);
    if (position < actions.size() && actions[position].was_replayed) {
        Evidence since;
        for (std::size_t at = position; at < actions.size(); ++at) since.update(actions[at].evidence.requests);
        return since.has_lost_any(last->expect.writes, home);
    }
    const auto tried = std::find_if(actions.rbegin(), actions.rend(), [](const RecordedAction& each) {
        return std::ranges::any_of(each.evidence.requests, [](const PageRequest& request) {
            return request.may_write() && request.is_same_origin && !request.is_also_polled &&
                   request.state != PageRequest::State::Cancelled && request.kind != PageRequest::Kind::SocketMessage;
        });
    });
    return tried != actions.rend() && tried->evidence.writes(home).empty();
}

Lesson FlowRecorder::finish(const Branch* replayed) {
    gather();
    return lesson_of(recording_, inputs_, replayed);
}

}  // namespace browser_agent
