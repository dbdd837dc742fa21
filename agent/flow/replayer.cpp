#include "agent/flow/replayer.h"

#include <fmt/format.h>

#include "agent/approval.h"
#include "agent/flow/pattern.h"
#include "agent/flow/start_page.h"
#include "agent/flow/step_resolver.h"
#include "base/text.h"
#include "vision/masks.h"
#include "vision/text_search.h"

namespace browser_agent {
namespace {

// Looking again covers every frame and outlives navigations, as no observer in one document could.
constexpr Duration poll_interval = 100ms;

// Elements are found wherever they are, so these matter only to pages that load more as they scroll.
bool is_optional(const FlowStep& step) {
    return step.is("scroll") || step.is("find_text");
}

// Whether the page may yet get ready, and trying again would repeat nothing.
bool may_pass(const Error& error) {
    const Code code = error.code();
    return error.committed() == Committed::No &&
           (code == Code::NotFound || code == Code::NotUnique || code == Code::StaleElement ||
            code == Code::NotActionable || code == Code::PageChanged);
}

}  // namespace

Replayer::Replayer(const ActionRunner& runner, FlowRecorder& recorder, const Task& task, Duration patience)
    : runner_(runner),
      recorder_(recorder),
      variables_(task.variables),
      start_url_(runner.resources.secrets.redactor().redact(task.start_url)),
      home_(written_origin(task.start_url)),
      patience_(patience) {}

std::optional<std::string> Replayer::play(const Flow& flow) {
    if (auto objection = objection_to(flow)) return objection;
    for (std::size_t at = 0; at < flow.steps.size(); ++at) {
        if (const auto mismatch = play(flow.steps[at], at + 1 == flow.steps.size()))
            return fmt::format("The flow stopped at step {} of {}: {}", at + 1, flow.steps.size(), *mismatch);
    }
    if (const auto dialog = runner_.driver.context().current(runner_.progress)->dialog())
        return fmt::format("The flow has no answer to the dialog {}.", in_quotes(shorten(dialog->message, 200)));
    return std::nullopt;
}

std::optional<std::string> Replayer::objection_to(const Flow& flow) const {
    for (const std::string& name : flow.variables) {
        const std::string* value = find_variable(variables_, name);
        if (value == nullptr) return fmt::format("The flow needs a value for {}.", name);
        const std::string* recorded = find_variable(flow.only_for, name);
        if (recorded == nullptr || *recorded == runner_.resources.secrets.redactor().redact(*value)) continue;
        return fmt::format("The flow holds only where {} is {}: its steps do not show what another value would change.",
                           name, in_quotes(*recorded));
    }
    const std::string* start = find_variable(flow.only_for, start_page_name);
    if (start != nullptr && *start != start_url_ && *start != without_origin(start_url_))
        return fmt::format("The flow holds only from the start page {}, on which its steps rest.", *start);
    return std::nullopt;
}

std::optional<std::string> Replayer::play(const FlowStep& step, bool is_last) {
    if (step.is(hand_over_action)) return text_at(step.action, "why") + " Only a model can go on from here.";
    const auto start = Clock::now();
    const PageState before = page_state_of(runner_.driver, runner_.progress);
    const Redactor& redactor = runner_.resources.secrets.redactor();
    const std::string words = redactor.redact(step_words(step, variables_, home_));
    Outcome outcome = perform_patiently(step, words);
    // A variable's value may be a secret's too.
    outcome.action = filtered_json(page_text_filter(redactor), std::move(outcome.action));
    if (const auto& error = outcome.error)
        outcome.error = Error(error->code(), "{}", redactor.redact(error->what())).with(error->committed());
    runner_.note(words, outcome, elapsed_since(start));
    if (outcome.error && !is_optional(step)) {
        if (outcome.error->committed() != Committed::No)
            runner_.history.add_replayed("(failed, but may have had an effect) " + words);
        runner_.history.add_outcome(words, outcome);
        return outcome.error->what();
    }

    auto mismatch = await_expected(step, before);
    recorder_.keep(step, outcome, before, !mismatch);
    if (is_optional(step)) return mismatch;
    runner_.history.add_replayed(words);
    const bool has_notices = !outcome.moved_on && outcome.output != outcome.own_output;
    // The page may have cut or changed what was typed, which the last page need not show.
    const bool has_finding = step.is("type") || step.is("extract") || step.is("tool") || step.is("evaluate");
    if (is_last || mismatch || has_notices || has_finding) runner_.history.add_outcome(words, outcome);
    return mismatch ? std::optional("It was done, but " + redactor.redact(*mismatch)) : std::nullopt;
}

Outcome Replayer::perform_patiently(const FlowStep& step, const std::string& words) {
    const Progress patience = runner_.progress.within(is_optional(step) ? 0ms : patience_);
    for (bool is_approved = !runner_.resources.options.confirm;; runner_.progress.pause(poll_interval)) {
        const bool is_last_try = patience.expired();
        Outcome outcome{.action = expanded_action(step, variables_, home_)};
        try {
            outcome = attempt(step, words, is_approved);
        } catch (const Error& error) {
            rethrow_if_fatal(error, runner_.progress);
            outcome.error = error;
        }
        if (!outcome.error || !may_pass(*outcome.error) || is_last_try) return outcome;
        // An open dialog holds the page still, so waiting would change nothing.
        if (runner_.driver.context().current(runner_.progress)->dialog()) return outcome;
    }
}

Outcome Replayer::attempt(const FlowStep& step, const std::string& words, bool& is_approved) {
    target_.reset();
    const Observation& observation = runner_.driver.observe(runner_.progress);
    recorder_.observed(observation);
    if (observation.dialog && !step.is("dialog"))
        throw Error(Code::PageChanged, "A dialog asks {}.", in_quotes(shorten(observation.dialog->message, 200)));
    for (const std::string& copied : step.read) {
        if (recorder_.has_seen(expand(copied, variables_))) continue;
        throw Error(Code::NotFound,
                    "It enters words that were read during the recorded run, and were not shown in this one.");
    }
    if (step.is("extract") && !runner_.resources.extraction_model)
        return {.action = step.action, .output = "Left out, as it needs a model."};

    const ResolvedStep resolved = resolve_step(step, variables_, home_, runner_);
    if (resolved.is_done_already) return {.action = resolved.action, .output = "It was that way already."};
    if (!is_approved) {
        if (auto refusal =
                ask_approval({&resolved.action, 1}, words, resolved.observation, runner_.resources, runner_.progress))
            return *refusal;
        // The page had all that time to change.
        is_approved = true;
        return attempt(step, words, is_approved);
    }
    if (resolved.action.contains("index"))
        target_ = runner_.driver.observer().element(integer_at(resolved.action, "index"));
    if (runner_.resources.options.save_screenshots) {
        if (const auto picture = runner_.driver.screenshot(PictureFormat::Jpeg, runner_.progress))
            runner_.journal.photographed(*picture);
    }
    return runner_.perform(resolved.action, words, resolved.observation, runner_.resources.options.viewport);
}

std::optional<std::string> Replayer::await_expected(const FlowStep& step, const PageState& before) {
    for (const Progress patience = runner_.progress.within(patience_);; runner_.progress.pause(poll_interval)) {
        const bool is_last_try = patience.expired();
        auto mismatch = unmet(step, before);
        if (!mismatch || is_last_try || runner_.driver.context().current(runner_.progress)->dialog()) return mismatch;
    }
}

std::optional<std::string> Replayer::unmet(const FlowStep& step, const PageState& before) {
    const Expectation& expect = step.expect;
    const PageState now = page_state_of(runner_.driver, runner_.progress);
    if (const std::string place = place_of(now.url, home_); !expect.url.empty() && !fits(expect.url, place, variables_))
        return fmt::format("it led to {}, and not to {}.", shorten(place, 200), expect.url);
    const bool is_new_answer = now.http_error != before.http_error || now.url != before.url;
    if (now.http_error != 0 && now.http_error != expect.http_error && is_new_answer)
        return fmt::format("the server answered with HTTP {}.", now.http_error);
    // The steps after it make up for the error, and would do the same thing a second time.
    if (expect.http_error != 0 && now.http_error == 0)
        return fmt::format("the server did not answer with HTTP {}, as it did in the recorded run.", expect.http_error);
    if (expect.download && now.downloads == before.downloads) return "no download followed.";
    if (expect.checked && target_) {
        const Json after = target_->try_call("afterClick", {}, runner_.progress).value_or(nullptr);
        if (flag_at(after, "checked", *expect.checked) != *expect.checked)
            return fmt::format("it is {}checked.", *expect.checked ? "not " : "still ");
    }
    if (expect.text.empty()) return std::nullopt;
    const std::string text = expand(expect.text, variables_);
    try {
        if (!find_matches(runner_.driver.context().current(runner_.progress), text, runner_.progress).empty())
            return std::nullopt;
    } catch (const Error& error) {
        rethrow_if_fatal(error, runner_.progress);
    }
    return fmt::format("the page does not show {}.", in_quotes(text));
}

}  // namespace browser_agent
