#include "agent/loop.h"

#include <future>

#include "agent/action_words.h"
#include "agent/actions/fields.h"
#include "agent/actions/target.h"
#include "agent/approval.h"
#include "agent/system_prompt.h"
#include "base/text.h"
#include "vision/capture/annotations.h"
#include "vision/observation_text.h"

namespace browser_agent {
namespace {

// Long enough for a clock that shows seconds to tick.
constexpr Duration watch_time = 1100ms;

// With its fields in order and of their proper types, where it has them.
Json tidied(const Json& written, const Resources& resources) {
    try {
        return read_action(written, resources).fields;
    } catch (const Error&) {
        return written;  // It fails with the same error when its turn comes.
    }
}

// The actions are done as they were written: a text can hold a secret's letters by chance.
Decision redacted(Decision decision, const Redactor& redactor) {
    for (std::string* text : {&decision.thinking, &decision.evaluation, &decision.goal}) *text = redactor.redact(*text);
    if (decision.memory) decision.memory = redactor.redact(*decision.memory);
    for (Json& action : decision.actions) action = redacted_action(std::move(action), redactor);
    return decision;
}

bool is_named(const Json& action, std::string_view name) {
    return text_at(action, "action") == name;
}

// What was aimed by eye has to be checked by eye: the text says little of drawings, maps and nameless tiles.
bool goes_by_sight(const Json& action, const Observation& observation) {
    if (!is_named(action, "click") && !is_named(action, "hover")) return is_named(action, "drag");
    if (!action.contains("index")) return target_phrase(action).empty();
    const Line* control = observation.control(integer_at(action, "index"));
    return control != nullptr && control->role == "clickable" && control->text.empty();
}

}  // namespace

Loop::Loop(const ActionRunner& runner, const Task& task, Model& model, FlowRecorder* recorder)
    : runner_(runner),
      task_(task),
      recorder_(recorder),
      resources_(runner.resources),
      options_(resources_.options),
      model_(model),
      driver_(runner.driver),
      journal_(runner.journal),
      history_(runner.history),
      progress_(runner.progress),
      system_prompt_(system_prompt(resources_)),
      reply_schema_(reply_schema(resources_)),
      loops_(options_.max_repeats) {}

Journal::Ending Loop::run(FirstLook first_look) {
    wants_picture_ = first_look == FirstLook::WithPicture;
    int failures = 0;
    while (journal_.step() < options_.max_steps) {
        const Observation& observation = observe();
        const Answer answer = ask(observation);
        if (is_stuck(observation, answer)) {
            return {StopReason::Loop,
                    fmt::format("The same actions ran {} times and the page did not change.", options_.max_repeats)};
        }
        const StepResult result = act(observation, answer);
        if (const auto& verdict = result.verdict)
            return {verdict->success ? StopReason::Done : StopReason::Fail, verdict->result};
        wants_picture_ = wants_picture_ || result.failed;
        failures = result.failed ? failures + 1 : 0;
        if (failures >= options_.max_failures) {
            return {StopReason::MaxFailures,
                    fmt::format("{} steps in a row failed. The last: {}", failures, journal_.last_failure())};
        }
    }
    return {StopReason::MaxSteps,
            fmt::format("The task was not finished in {} steps. Raise --max-steps to allow more.", options_.max_steps)};
}

const Observation& Loop::observe() {
    const auto start = Clock::now();
    runner_.supervision.admit_reading(progress_);
    const Observation& observation = driver_.observe(progress_);
    observed_at_ = Clock::now();
    if (recorder_ != nullptr) recorder_->observed(observation);
    journal_.observed(observation.url, observation_text(observation, {options_.viewport, options_.use_dom}),
                      observed_at_ - start);

    for (const std::string& notice : driver_.take_notices()) history_.add_notice(notice);
    if (std::exchange(sent_input_, false) && observation.is_unchanged) {
        history_.add_remark("Nothing changed in the text or the controls that are in view.");
        wants_picture_ = true;
    }
    if (journal_.step() == options_.max_steps) history_.add_remark("This is the last step. Answer with done or fail.");
    return observation;
}

Loop::Answer Loop::ask(const Observation& observation) {
    const bool picture_helps =
        std::exchange(wants_picture_, false) || !options_.use_dom || observation.is_mostly_pictorial;
    const bool sends_picture =
        options_.use_vision == VisionMode::Always || (options_.use_vision == VisionMode::Auto && picture_helps);
    const Json spot = std::exchange(spot_to_magnify_, nullptr);
    const auto format = spot.is_null() ? PictureFormat::Jpeg : PictureFormat::Png;
    // A picture that is only kept is taken while the model thinks.
    const bool takes_picture = sends_picture || options_.save_screenshots;
    const std::shared_future picture =
        std::async(takes_picture && !sends_picture ? std::launch::async : std::launch::deferred, [&] {
            return takes_picture ? driver_.screenshot(format, progress_) : std::nullopt;
        }).share();

    const auto write = [&](const Fit& fit) {
        const std::string page = observation_text(observation, {fit.points, options_.use_dom, fit.shrink_level});
        std::string scale;
        if (fit.points != options_.viewport)
            scale = fmt::format(" Points run from (0,0) to ({},{}).", fit.points.width, fit.points.height);
        auto shown = sends_picture && fit.takes_pictures ? picture.get() : std::nullopt;
        if (shown && !spot.is_null()) {
            shown = close_up(*shown, number_at(spot, "x"), number_at(spot, "y"), fit.points, PictureFormat::Jpeg);
            scale += " The picture is a close-up: read x and y off its rulers.";
        }
        return Prompt{system_prompt_, history_.background(fit.shrink_level),
                      std::string(trim(fmt::format("{}\nStep {} of {}.{}\n{}", history_.news(fit.shrink_level),
                                                   journal_.step(), options_.max_steps, scale, page))),
                      std::move(shown), reply_schema_};
    };
    const Completion completion = model_.ask(write, progress_);
    const auto& taken = picture.get();
    if (taken && options_.save_screenshots) journal_.photographed(*taken);
    const bool picture_tells_more = taken && observation.is_mostly_pictorial;
    return {decision_in(completion), completion.points,
            picture_tells_more ? std::hash<std::string>()(taken->bytes) : 0};
}

Decision Loop::decision_in(const Completion& completion) {
    const Redactor& redactor = resources_.secrets.redactor();
    Decision decision;
    std::string problem;
    try {
        if (completion.finish == Finish::CutOff)
            throw Error(Code::InvalidAction, "The reply was cut off. Keep it shorter.");
        if (completion.finish == Finish::Refused)
            throw Error(Code::InvalidAction, "The model refused: {}", shorten(redactor.redact(completion.text), 300));
        decision = parse_reply(completion.text);
        for (Json& action : decision.actions) action = tidied(action, resources_);
    } catch (const Error& error) {
        problem = redactor.redact(error.what());
    }
    const Decision told = redacted(decision, redactor);
    history_.begin_step(journal_.step(), told);
    if (!problem.empty()) history_.add_remark(problem + " Nothing was done. Reply with JSON in the form given.");
    journal_.decided(told, problem);
    return decision;
}

bool Loop::is_stuck(const Observation& observation, const Answer& answer) {
    const auto& actions = answer.decision.actions;
    if (actions.empty() || is_named(actions[0], "done") || is_named(actions[0], "fail")) return false;
    Move move{.page = gist_of(observation),
              .picture = answer.picture_hash,
              .only_waits = std::ranges::all_of(actions, [](const Json& action) { return is_named(action, "wait"); })};
    for (const Json& action : actions) move.actions += essence_of(action, observation) + '\n';

    // A model's answer has usually taken long enough. Where it has not, each page is waited for once.
    const Duration short_by = watch_time - elapsed_since(observed_at_);
    if (loops_.is_doubtful(move) && (short_by <= 0ms || !loops_.has_watched(move.page))) {
        progress_.pause(short_by);
        loops_.learn_restless_words(move.page, gist_of(driver_.look(progress_)));
    }
    const int count = loops_.record(std::move(move));
    if (count >= std::min(options_.max_repeats, std::max(2, options_.max_repeats - 1))) {
        history_.add_remark(
            "You are repeating actions on a page that they do not change. If that goes on the run is "
            "stopped, so try another way, or fail.");
    }
    return count > options_.max_repeats;
}

Loop::StepResult Loop::act(const Observation& observation, const Answer& answer) {
    const auto& actions = answer.decision.actions;
    if (actions.empty()) return {.failed = true};
    if (!is_approved(observation, redacted(answer.decision, resources_.secrets.redactor()))) return {};
    const auto leave_out = [&](std::size_t from, std::string_view why) {
        if (from < actions.size())
            history_.add_remark(
                fmt::format("The last {} of your actions did not run: {}.", actions.size() - from, why));
    };
    for (std::size_t position = 0; position < actions.size(); ++position) {
        if (std::cmp_equal(position, options_.max_actions_per_step)) {
            leave_out(position, fmt::format("a step has at most {}", options_.max_actions_per_step));
            break;
        }
        if (position > 0 && is_named(actions[position], "done")) {
            leave_out(position, "look at the page before done");
            break;
        }
        const Outcome outcome = perform(actions[position], observation, answer.points);
        if (outcome.error || outcome.moved_on)
            leave_out(position + 1, outcome.error ? "the one before failed" : "the page changed");
        if (outcome.error || outcome.moved_on || outcome.verdict) return {outcome.error.has_value(), outcome.verdict};
    }
    return {};
}

bool Loop::is_approved(const Observation& observation, const Decision& decision) {
    if (!options_.confirm) return true;
    const std::size_t count = std::min<std::size_t>(decision.actions.size(), options_.max_actions_per_step);
    const auto refusal =
        ask_approval(std::span(decision.actions).first(count), decision.goal, observation, resources_, progress_);
    if (refusal) note(plain_words(refusal->action, observation), *refusal, 0ms);
    return !refusal;
}

Outcome Loop::perform(const Json& action, const Observation& observation, Size points) {
    const auto start = Clock::now();
    if (recorder_ != nullptr) recorder_->begin(action, points);
    Json guarded = action;
    if (is_named(action, "type") && member(action, "text").is_string())
        guarded["text"] = task_.with_values_literal(text_at(action, "text"));
    Outcome outcome = runner_.perform(guarded, runner_.words_for(action, observation), observation, points);
    note(plain_words(outcome.action, observation), outcome, elapsed_since(start));
    if (recorder_ != nullptr) recorder_->end(outcome);
    wants_picture_ = wants_picture_ || outcome.wants_picture || goes_by_sight(outcome.action, observation);
    if (outcome.wants_picture && names_target(outcome.action)) spot_to_magnify_ = outcome.action;
    sent_input_ = sent_input_ || (outcome.sent_input && !outcome.error);
    return outcome;
}

void Loop::note(const std::string& words, const Outcome& outcome, Duration took) {
    runner_.note(words, outcome, took);
    history_.add_outcome(words, outcome);
}

}  // namespace browser_agent
