#include "agent/loop/loop.h"

#include <future>

#include "agent/actions/handlers/ending.h"
#include "agent/actions/handlers/keyboard.h"
#include "agent/actions/handlers/reading.h"
#include "agent/actions/handlers/search.h"
#include "agent/loop/action_list.h"
#include "agent/loop/reply.h"
#include "agent/record/action_words.h"
#include "base/text.h"
#include "vision/capture/annotations.h"
#include "vision/observation/observation_text.h"

namespace browser_agent {
namespace {

// Long enough for a clock that shows seconds to tick.
constexpr Duration watch_time = 1100ms;
constexpr const char* takeover_reason = "the user took over";

// What was aimed by eye has to be checked by eye: the text says little of drawings, maps and nameless tiles.
bool goes_by_sight(const Action& action, const Observation& observation) {
    const std::vector<Place> places = action.places();
    if (action.spec().targeting != Targeting::Pointer || places.empty()) return false;
    if (places.size() > 1) return true;
    const std::optional<int> index = places[0].index;
    if (!index) return places[0].phrase().empty();
    const Line* control = observation.control(*index);
    return control != nullptr && control->role == "clickable" && control->text.empty();
}

}  // namespace

Loop::Loop(const RunScope& run, const Task& task, Model& model, LoopWatcher* watcher)
    : dispatcher_(run.dispatcher),
      task_(task),
      watcher_(watcher),
      resources_(run.resources),
      options_(resources_.options),
      model_(model),
      driver_(run.driver),
      journal_(run.journal),
      conversation_(run.conversation),
      progress_(run.progress),
      offer_takeover_(run.offer_takeover),
      loops_(options_.max_repeats) {}

Journal::Ending Loop::run(FirstLook first_look) {
    wants_picture_ = first_look == FirstLook::WithPicture;
    take_on(first_look == FirstLook::ToJudge ? Duty::Judge : Duty::Work);
    for (; journal_.step() < journal_.last_step(); take_on(Duty::Work)) {
        gives_way();
        const Observation& observation = observe();
        const Answer answer = ask(observation);
        if (is_stuck(observation, answer)) {
            if (gives_way()) {
                leave_out(answer.actions.size(), takeover_reason);
                continue;
            }
            return {StopReason::Loop,
                    fmt::format("The same actions ran {} times and the page did not change.", options_.max_repeats)};
        }
        const StepResult result = act(observation, answer);
        if (const auto& verdict = result.verdict)
            return {verdict->success ? StopReason::Done : StopReason::Fail, verdict->result};
        wants_picture_ = wants_picture_ || result.failed;
        if (const int failures = count_failure(result, observation);
            failures >= options_.max_failures && !gives_way()) {
            return {StopReason::MaxFailures,
                    fmt::format("{} steps in a row failed. The last: {}", failures, journal_.last_failure())};
        }
    }
    return {StopReason::MaxSteps, fmt::format("The task was not finished in {}. Raise --max-steps to allow more.",
                                              counted(options_.max_steps, "step"))};
}

void Loop::take_on(Duty duty) {
    if (std::exchange(duty_, duty) == duty) return;
    system_prompt_ = system_prompt(resources_, duty);
    if (watcher_ != nullptr && duty == Duty::Work && options_.allow_programs && !task_.variables.empty())
        system_prompt_ +=
            "\n\nThis run is recorded for other values. Give a program the task's values in args, and read them as "
            "args[0] and so on.";
    reply_schema_ = reply_schema(resources_, duty);
}

bool Loop::gives_way() {
    if (!offer_takeover_ || !offer_takeover_()) return false;
    // The person may have removed what the model was stuck on.
    loops_ = LoopDetector(options_.max_repeats);
    repeated_picture_.reset();
    failures_ = 0;
    sent_input_ = false;
    wants_picture_ = true;
    return true;
}

const Observation& Loop::observe() {
    const auto start = Clock::now();
    dispatcher_.admit_reading(progress_);
    const Observation& observation = driver_.observe(progress_);
    observed_at_ = Clock::now();
    if (watcher_ != nullptr) watcher_->observed(observation);
    journal_.observed(observation.url, observation_text(observation, {options_.viewport, options_.use_dom}),
                      observed_at_ - start);

    for (const std::string& notice : driver_.take_notices()) conversation_.add_notice(notice);
    patience_.observed(observation, sent_input_, observed_at_);
    wants_picture_ = wants_picture_ || (sent_input_ && observation.changed_only_in_looks);
    if (std::exchange(sent_input_, false) && observation.is_unchanged) {
        const auto& [notice, remark] = driver_.stillness();
        if (!notice.empty()) conversation_.add_notice(notice);
        if (!remark.empty()) conversation_.add_remark(remark);
        wants_picture_ = true;
    }
    warn_if_repeating(observation);
    if (journal_.step() == journal_.last_step())
        conversation_.add_remark("This is the last step. Answer with done or fail.");
    return observation;
}

// Only now is it known whether the last try led somewhere new.
void Loop::warn_if_repeating(const Observation& observation) {
    const auto picture = std::exchange(repeated_picture_, std::nullopt);
    if (!picture) return;
    Move here{.page = gist_of(observation)};
    if (const auto taken = *picture != 0 ? driver_.screenshot(PictureFormat::Jpeg, progress_) : std::nullopt)
        here.picture = std::hash<std::string>()(taken->bytes);
    if (!loops_.has_been_on(here)) return;
    conversation_.add_remark(
        "You are repeating actions on a page that they do not change. If that goes on the run is "
        "stopped, so try another way, or fail.");
}

Loop::Answer Loop::ask(const Observation& observation) {
    const bool picture_helps =
        std::exchange(wants_picture_, false) || !options_.use_dom || observation.is_mostly_pictorial;
    const auto handed = std::exchange(handed_picture_, std::nullopt);
    const bool sends_picture = !handed && (options_.use_vision == VisionMode::Always ||
                                           (options_.use_vision == VisionMode::Auto && picture_helps));
    const auto spot = std::exchange(spot_to_magnify_, std::nullopt);
    const auto format = spot ? PictureFormat::Png : PictureFormat::Jpeg;
    // A picture that is only kept is taken while the model thinks.
    const bool takes_picture = sends_picture || options_.save_screenshots;
    const std::shared_future picture =
        std::async(takes_picture && !sends_picture ? std::launch::async : std::launch::deferred, [&] {
            return takes_picture ? driver_.screenshot(format, progress_) : std::nullopt;
        }).share();

    const auto write = [&](const PromptLimits& fit) {
        const std::string page = observation_text(observation, {fit.points, options_.use_dom, fit.shrink_level});
        std::string scale;
        if (fit.points != options_.viewport)
            scale = fmt::format(" Points run from (0,0) to ({},{}).", fit.points.width, fit.points.height);
        auto shown = sends_picture && fit.takes_pictures ? picture.get() : std::nullopt;
        if (shown && spot) {
            shown = close_up(*shown, spot->x.value_or(0), spot->y.value_or(0), fit.points, PictureFormat::Jpeg);
            scale += " The picture is a close-up: read x and y off its rulers.";
        }
        if (handed) {
            shown = handed;
            scale += fit.takes_pictures ? " The picture is your last action's, and gives no points."
                                        : " You cannot be shown pictures.";
        }
        return Prompt{system_prompt_,
                      conversation_.background(fit.shrink_level),
                      std::string(trim(fmt::format("{}\nStep {} of {}.{}\n{}", conversation_.news(fit.shrink_level),
                                                   journal_.step(), journal_.last_step(), scale, page))),
                      std::move(shown),
                      reply_schema_,
                      handed.has_value()};
    };
    const Completion completion = model_.ask(write, progress_);
    const auto& taken = picture.get();
    if (taken && options_.save_screenshots) journal_.photographed(*taken);
    Answer answer = answer_in(completion);
    if (taken && observation.is_mostly_pictorial) answer.picture_hash = std::hash<std::string>()(taken->bytes);
    return answer;
}

Loop::Answer Loop::answer_in(const Completion& completion) {
    const Redactor& redactor = resources_.secrets.redactor();
    Decision decision;
    std::string problem;
    try {
        if (completion.finish == Finish::CutOff)
            throw Error(Code::InvalidAction, "The reply was cut off. Keep it shorter.");
        if (completion.finish == Finish::Refused)
            throw Error(Code::InvalidAction, "The model refused: {}", shorten(redactor.redact(completion.text), 300));
        decision = parse_reply(completion.text);
    } catch (const Error& error) {
        problem = redactor.redact(error.what());
    }
    // The actions are done as they were written, since a text can hold a secret's letters by chance.
    Answer answer{.goal = decision.goal, .points = completion.points};
    for (Json& written : decision.actions)
        written = answer.actions.emplace_back(Action::read_from_model(written, resources_)).redacted(redactor).json();
    for (std::string* text : {&decision.thinking, &decision.evaluation, &decision.goal}) *text = redactor.redact(*text);
    if (decision.memory) decision.memory = redactor.redact(*decision.memory);
    conversation_.begin_step(journal_.step(), decision);
    if (!problem.empty()) conversation_.add_remark(problem + " Nothing was done. Reply with JSON in the form given.");
    journal_.decided(decision, problem);
    return answer;
}

bool Loop::is_stuck(const Observation& observation, const Answer& answer) {
    const auto& actions = answer.actions;
    if (actions.empty() || actions[0].spec().ends_task || patience_.excuses(actions, observation, Clock::now()))
        return false;
    Move move{.page = gist_of(observation),
              .picture = answer.picture_hash,
              .only_waits = std::ranges::all_of(
                  actions, [](const Action& action) { return action.as<WaitAction>() != nullptr; })};
    for (const Action& action : actions) move.actions += essence_of(action, observation) + '\n';

    // A model's answer has usually taken long enough. Where it has not, each page is waited for once.
    const Duration short_by = watch_time - elapsed_since(observed_at_);
    if (loops_.is_doubtful(move) && (short_by <= 0ms || !loops_.has_watched(move.page))) {
        progress_.pause(short_by);
        loops_.learn_restless_words(move.page, gist_of(driver_.look(progress_)));
    }
    const int count = loops_.record(std::move(move));
    if (count >= std::min(options_.max_repeats, std::max(2, options_.max_repeats - 1)))
        repeated_picture_ = answer.picture_hash;
    return count > options_.max_repeats;
}

Loop::StepResult Loop::act(const Observation& observation, const Answer& answer) {
    const auto& actions = answer.actions;
    if (actions.empty()) return {.failed = true};
    // Before the question, which would take the person's key for its own.
    if (gives_way()) {
        leave_out(actions.size(), takeover_reason);
        return {};
    }
    if (!is_confirmed(observation, answer)) return {};
    ActionList list(driver_, observation, options_);
    StepResult result;
    for (std::size_t position = 0; position < actions.size() && !result.verdict; ++position) {
        std::string objection(list.objection_to(actions[position], progress_));
        if (objection.empty() && std::cmp_equal(position, options_.max_actions_per_step))
            objection = fmt::format("a step has at most {}", options_.max_actions_per_step);
        if (objection.empty() && position > 0 && actions[position].as<DoneAction>() != nullptr)
            objection = "look at the page before done";
        if (objection.empty() && gives_way()) objection = takeover_reason;
        if (!objection.empty()) {
            leave_out(actions.size() - position, objection);
            break;
        }
        const Outcome outcome = perform(actions[position], observation, answer.points);
        list.note(outcome);
        result.note(outcome);
    }
    return result;
}

void Loop::leave_out(std::size_t count, const std::string& reason) {
    conversation_.add_remark(fmt::format("The last {} of your actions did not run: {}.", count, reason));
    journal_.left_out(count, reason);
}

void Loop::StepResult::note(const Outcome& outcome) {
    failed = outcome.error.has_value();
    found_nothing = browser_agent::found_nothing(outcome);
    verdict = outcome.verdict;
    // A program may fail after it has got far.
    if (failed && !(outcome.action.spec().has_parts && outcome.sent_input)) return;
    has_acted = has_acted || outcome.action.spec().effect != Effect::Looks;
    has_written = has_written || std::ranges::any_of(outcome.requests, &PageRequest::is_accepted_write);
}

int Loop::count_failure(const StepResult& result, const Observation& before) {
    const auto got_somewhere = [&] {
        return result.has_written || (result.has_acted && gist_of(driver_.look(progress_)) != gist_of(before));
    };
    if (!result.failed || got_somewhere()) return failures_ = 0;
    return result.found_nothing ? failures_ : ++failures_;
}

bool Loop::is_confirmed(const Observation& observation, const Answer& answer) {
    const std::size_t count = std::min<std::size_t>(answer.actions.size(), options_.max_actions_per_step);
    const auto refusal =
        dispatcher_.confirm(std::span(answer.actions).first(count), answer.goal, observation, progress_);
    if (!refusal) return true;
    const std::string words = dispatcher_.words_for(refusal->action, observation);
    journal_.acted(words, *refusal, 0ms);
    conversation_.add_outcome(words, *refusal);
    return false;
}

Outcome Loop::perform(const Action& action, const Observation& observation, Size points) {
    if (watcher_ != nullptr) watcher_->before_action(action, points);
    ActionRequest request{.action = action,
                          .seen = &observation,
                          .view_size = points,
                          .words = dispatcher_.words_for(action, observation),
                          .is_confirmed = true};
    if (const auto* typing = action.as<TypeAction>()) {
        TypeAction literal = *typing;
        literal.text = task_.with_values_literal(typing->text);
        request.action = literal;
    }
    Outcome outcome = dispatcher_.perform(request, progress_);
    conversation_.add_outcome(request.words, outcome);
    require_run_alive(outcome, progress_);
    if (watcher_ != nullptr) watcher_->after_action(outcome);

    const auto* screenshot = outcome.error ? nullptr : action.as<ScreenshotAction>();
    if (screenshot != nullptr && screenshot->target.has_point()) spot_to_magnify_ = screenshot->target;
    wants_picture_ = wants_picture_ || screenshot != nullptr || goes_by_sight(action, observation);
    if (outcome.picture && options_.use_vision != VisionMode::Never) handed_picture_ = outcome.picture;
    // A program looks at pages itself, so the next observation cannot tell whether it changed anything.
    sent_input_ = sent_input_ || (outcome.sent_input && !outcome.error && !action.spec().has_parts);
    return outcome;
}

}  // namespace browser_agent
