#include "agent/flow/recorder.h"

#include <algorithm>
#include <cmath>

#include "agent/actions/table.h"
#include "agent/actions/text_field.h"
#include "agent/flow/comparison.h"
#include "agent/flow/failed_attempts.h"
#include "base/text.h"
#include "vision/masks.h"

namespace browser_agent {
namespace {

// Nothing where the action is about to fail, or the element cannot be described.
std::optional<Sighting> sight_target(Scene& scene, const Json& place, bool needs_spot) {
    try {
        const bool is_focus = !names_target(place) && !place.contains("description");
        const Target target = is_focus ? find_field(scene, place) : find_target(scene, place);
        auto sighting = target.element ? sight(*target.element, target.point, scene.progress) : std::nullopt;
        if (sighting && sighting->likeness.is_whole && !needs_spot) sighting->spot.reset();
        return sighting;
    } catch (const Error& error) {
        rethrow_if_fatal(error, scene.progress);
        return std::nullopt;
    }
}

// A path is kept as the way from its first point, which is a spot on an element.
void sight_path(Scene& scene, Deed& deed) {
    Json& path = deed.step.action["path"];
    deed.sightings["target"] = std::nullopt;
    if (std::ranges::any_of(path, [](const Json& place) { return place.contains("index"); })) return;
    deed.sightings["target"] = sight_target(scene, path.front(), true);
    const ViewPoint start = scene.view_point(path.front());
    for (Json& place : path) {
        const ViewPoint point = scene.view_point(place);
        place = {{"x", std::lround(point.x - start.x)}, {"y", std::lround(point.y - start.y)}};
    }
}

void sight_drag(Scene& scene, Deed& deed) {
    Json& action = deed.step.action;
    const Json path = member(action, "path");
    if (path.size() > 2 || (path.size() == 2 && !path[0].contains("index") && !path[1].contains("index"))) {
        sight_path(scene, deed);
    } else {
        deed.sightings["from"] = sight_target(scene, path.empty() ? member(action, "from") : path.front(), true);
        deed.sightings["to"] = sight_target(scene, path.empty() ? member(action, "to") : path.back(), true);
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

Situation situation_of(Driver& driver, const Progress& progress) {
    const auto tab = driver.context().current(progress);
    const int status = tab->with_state([](const TabState& state) { return state.activity.status(); });
    return {tab->url(), status >= 400 ? status : 0, driver.downloads().size()};
}

void FlowRecorder::observed(const Observation& observation) {
    read_.add(observation, deeds_.size());
    is_retry_asked_ = std::ranges::any_of(observation.in_view, asks_to_retry, &Line::text);
    if (!is_last_deed_open_) return;
    deeds_.back().after = situation_of(stage_.driver, stage_.progress);
    if (is_retry_asked_) deeds_.back().retry_asked_after = true;
}

void FlowRecorder::begin(const Json& action, Size points) {
    is_last_deed_open_ = false;
    begun_.reset();
    const std::string name = text_at(action, "action");
    if (find_action(name) == nullptr || name == "done" || name == "fail" || name == "screenshot") return;
    try {
        begun_ = prepare(action, points);
    } catch (const Error& error) {
        rethrow_if_fatal(error, stage_.progress);
        begun_ = Deed{.step = hand_over("The page could not be read here.")};
    }
}

Deed FlowRecorder::prepare(const Json& action, Size points) const {
    const std::string name = text_at(action, "action");
    if (name == "ask_user") return {.step = hand_over("A person was asked here.")};

    Driver& driver = stage_.driver;
    const auto hand = make_hand(stage_.resources.options);
    Scene scene(stage_.resources, driver.context(), driver.observer(), *hand, points, stage_.progress);
    Deed deed{.step = {.action = filtered_json(page_text_filter(stage_.resources.secrets.redactor()), action)},
              .before = situation_of(driver, stage_.progress)};
    FlowStep& step = deed.step;
    if (name == "drag") sight_drag(scene, deed);
    if (has_target(action)) {
        deed.sightings["target"] = sight_target(scene, action, false);
        for (const char* field : {"index", "description", "x", "y"}) step.action.erase(field);
    } else if (name == "scroll" && names_target(action)) {
        const ViewPoint point = scene.view_point(action);
        step.action.update({{"x", std::lround(point.x)}, {"y", std::lround(point.y)}});
    }
    if (const auto dialog = scene.tab()->dialog(); dialog && name == "dialog") step.asks = dialog->message;
    if (action.contains("tab")) step.tab_url = driver.context().tab(integer_at(action, "tab"))->url();
    return deed;
}

void FlowRecorder::end(const Outcome& outcome) {
    if (!begun_ || outcome.error) return;
    Deed deed = *std::exchange(begun_, std::nullopt);
    const auto target = deed.sightings.find("target");
    if (deed.step.is("click") && target != deed.sightings.end() && target->second) {
        const Likeness& before = target->second->likeness;
        const Json after = before.element.try_call("afterClick", {}, stage_.progress).value_or(nullptr);
        if (before.checked && after.contains("checked") && flag_at(after, "checked") != *before.checked)
            deed.step.expect.checked = flag_at(after, "checked");
    }
    if (deed.step.is("select_dropdown")) {
        const std::string chosen = "option " + in_quotes(trim(text_at(deed.step.action, "text")));
        deed.step.exact = contains(ascii_lower(outcome.own_output), ascii_lower(chosen));
    }
    deed.after = situation_of(stage_.driver, stage_.progress);
    deed.retry_asked_before = is_retry_asked_;
    deed.retry_asked_after = asks_to_retry(outcome.output.substr(outcome.own_output.size()));  // In an alert.
    add(std::move(deed), outcome);
}

void FlowRecorder::keep(const FlowStep& step, const Outcome& outcome, const Situation& before, bool went_as_expected) {
    Deed deed{.step = step, .was_replayed = true, .before = before};
    if (!went_as_expected) {
        deed.step.expect = {};
        deed.after = situation_of(stage_.driver, stage_.progress);
    }
    add(std::move(deed), outcome);
}

void FlowRecorder::add(Deed deed, const Outcome& outcome) {
    is_last_deed_open_ = deed.after.has_value();
    deeds_.push_back(std::move(deed));
    // What an action says of itself repeats its own text, which is not something read.
    const std::string name = text_at(outcome.action, "action");
    const bool is_finding = name == "tool" || name == "extract" || name == "evaluate" || name == "find_text";
    read_.add(is_finding ? outcome.output : outcome.output.substr(outcome.own_output.size()), deeds_.size());
}

std::optional<Flow> FlowRecorder::finish(const Flow* earlier) const {
    Flow flow = flow_from(deeds_, read_, premises_, earlier);
    if (earlier == nullptr) return flow;
    const auto replayed = static_cast<std::size_t>(std::ranges::count_if(deeds_, &Deed::was_replayed));
    // A model that adds nothing to a flow that broke off has found that there was nothing to do this time.
    const bool has_news =
        deeds_.size() > replayed || (replayed == earlier->steps.size() && (deeds_.empty() || deeds_.back().after));
    // A server's error says nothing of the next run.
    const bool met_error = std::ranges::any_of(
        deeds_, [](const Deed& deed) { return deed.was_replayed && deed.after && deed.after->http_error != 0; });
    if (!has_news || met_error || flow == *earlier || !can_replace(earlier->steps, flow.steps, replayed))
        return std::nullopt;
    return flow;
}

}  // namespace browser_agent
