#include "agent/flow/recorder.h"

#include <algorithm>
#include <cmath>

#include "agent/actions/table.h"
#include "agent/actions/text_field.h"
#include "agent/flow/comparison.h"
#include "agent/flow/failed_attempts.h"
#include "base/case_folding.h"
#include "base/text.h"
#include "vision/masks.h"

namespace browser_agent {
namespace {

// Nothing where the action is about to fail, or the element cannot be described.
std::optional<ElementSnapshot> snapshot_target(ActionScope& scope, const Json& place, bool needs_spot) {
    try {
        const bool is_focus = !names_target(place) && !place.contains("description");
        const Target target = is_focus ? find_field(scope, place) : find_target(scope, place);
        auto snapshot = target.element ? snapshot_element(*target.element, target.point, scope.progress) : std::nullopt;
        if (snapshot && snapshot->identity.is_whole && !needs_spot) snapshot->spot.reset();
        return snapshot;
    } catch (const Error& error) {
        rethrow_if_fatal(error, scope.progress);
        return std::nullopt;
    }
}

// A path is kept as the way from its first point, which is a spot on an element.
void snapshot_path(ActionScope& scope, RecordedAction& recorded) {
    Json& path = recorded.step.action["path"];
    recorded.snapshots["target"] = std::nullopt;
    if (std::ranges::any_of(path, [](const Json& place) { return place.contains("index"); })) return;
    recorded.snapshots["target"] = snapshot_target(scope, path.front(), true);
    const ViewPoint start = scope.view_point(path.front());
    for (Json& place : path) {
        const ViewPoint point = scope.view_point(place);
        place = {{"x", std::lround(point.x - start.x)}, {"y", std::lround(point.y - start.y)}};
    }
}

void snapshot_drag(ActionScope& scope, RecordedAction& recorded) {
    Json& action = recorded.step.action;
    const Json path = member(action, "path");
    if (path.size() > 2 || (path.size() == 2 && !path[0].contains("index") && !path[1].contains("index"))) {
        snapshot_path(scope, recorded);
    } else {
        recorded.snapshots["from"] = snapshot_target(scope, path.empty() ? member(action, "from") : path.front(), true);
        recorded.snapshots["to"] = snapshot_target(scope, path.empty() ? member(action, "to") : path.back(), true);
        action.erase("path");
    }
    action.erase("from");
    action.erase("to");
}

bool has_target(const Json& action) {
    const std::string name = text_at(action, "action");
    return name == "click" || name == "hover" || name == "type" || action.contains("index");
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
    recording_.back().after = page_state_of(runner_.driver, runner_.progress);
    if (is_retry_asked_) recording_.back().retry_asked_after = true;
}

void FlowRecorder::begin(const Json& action, Size points) {
    is_last_action_open_ = false;
    begun_.reset();
    const std::string name = text_at(action, "action");
    if (find_action(name) == nullptr || name == "done" || name == "fail" || name == "screenshot") return;
    try {
        begun_ = prepare(action, points);
    } catch (const Error& error) {
        rethrow_if_fatal(error, runner_.progress);
        begun_ = RecordedAction{.step = hand_over("The page could not be read here.")};
    }
}

RecordedAction FlowRecorder::prepare(const Json& action, Size points) const {
    const std::string name = text_at(action, "action");
    if (name == "ask_user") return {.step = hand_over("A person was asked here.")};

    Driver& driver = runner_.driver;
    const auto style = make_input_style(runner_.resources.options);
    ActionScope scope(runner_.resources, driver.context(), driver.observer(), *style, points, runner_.progress);
    RecordedAction recorded{
        .step = {.action = filtered_json(page_text_filter(runner_.resources.secrets.redactor()), action)},
        .before = page_state_of(driver, runner_.progress)};
    FlowStep& step = recorded.step;
    if (name == "drag") snapshot_drag(scope, recorded);
    if (has_target(action)) {
        recorded.snapshots["target"] = snapshot_target(scope, action, false);
        for (const char* field : {"index", "description", "x", "y"}) step.action.erase(field);
    } else if (name == "scroll" && names_target(action)) {
        const ViewPoint point = scope.view_point(action);
        step.action.update({{"x", std::lround(point.x)}, {"y", std::lround(point.y)}});
    }
    if (const auto dialog = scope.tab()->dialog(); dialog && name == "dialog") step.asks = dialog->message;
    if (action.contains("tab")) step.tab_url = driver.context().tab(integer_at(action, "tab"))->url();
    return recorded;
}

void FlowRecorder::end(const Outcome& outcome) {
    if (!begun_ || outcome.error) return;
    RecordedAction recorded = *std::exchange(begun_, std::nullopt);
    const auto target = recorded.snapshots.find("target");
    if (recorded.step.is("click") && target != recorded.snapshots.end() && target->second) {
        const ElementIdentity& before = target->second->identity;
        const Json after = before.element.try_call("afterClick", {}, runner_.progress).value_or(nullptr);
        if (before.checked && after.contains("checked") && flag_at(after, "checked") != *before.checked)
            recorded.step.expect.checked = flag_at(after, "checked");
    }
    if (recorded.step.is("select_dropdown")) {
        const std::string chosen = "option " + in_quotes(trim(text_at(recorded.step.action, "text")));
        recorded.step.exact = contains(fold_case(outcome.own_output), fold_case(chosen));
    }
    recorded.after = page_state_of(runner_.driver, runner_.progress);
    recorded.retry_asked_before = is_retry_asked_;
    recorded.retry_asked_after = asks_to_retry(outcome.output.substr(outcome.own_output.size()));  // In an alert.
    add(std::move(recorded), outcome);
}

void FlowRecorder::keep(const FlowStep& step, const Outcome& outcome, const PageState& before, bool went_as_expected) {
    RecordedAction recorded{.step = step, .was_replayed = true, .before = before};
    if (!went_as_expected) {
        recorded.step.expect = {};
        recorded.after = page_state_of(runner_.driver, runner_.progress);
    }
    add(std::move(recorded), outcome);
}

void FlowRecorder::add(RecordedAction recorded, const Outcome& outcome) {
    is_last_action_open_ = recorded.after.has_value();
    recording_.push_back(std::move(recorded));
    // What an action says of itself repeats its own text, which is not something read.
    const std::string name = text_at(outcome.action, "action");
    const bool is_finding = name == "tool" || name == "extract" || name == "evaluate" || name == "find_text";
    seen_.add(is_finding ? outcome.output : outcome.output.substr(outcome.own_output.size()), recording_.size());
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
