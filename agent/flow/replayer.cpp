#include "agent/flow/replayer.h"

#include <fmt/format.h>

#include "agent/actions/handlers/keyboard.h"
#include "agent/actions/handlers/navigation.h"
#include "agent/actions/handlers/reading.h"
#include "agent/actions/input/aim.h"
#include "agent/flow/pattern.h"
#include "agent/flow/start_page.h"
#include "agent/flow/step_resolver.h"
#include "base/text.h"
#include "vision/text_search.h"

namespace browser_agent {
namespace {

// Looking again covers every frame and outlives navigations, as no observer in one document could.
constexpr Duration poll_interval = 100ms;

}  // namespace

Replayer::Replayer(const RunScope& run, FlowRecorder& recorder, const Task& task, Duration timeout)
    : run_(run),
      recorder_(recorder),
      variables_(task.variables),
      start_url_(run.resources.secrets.redactor().redact(task.start_url)),
      home_(written_origin(task.start_url)),
      timeout_(timeout) {}

std::optional<std::string> Replayer::play(const Flow& flow) {
    if (auto objection = objection_to(flow)) return objection;
    for (std::size_t at = 0; at < flow.steps.size(); ++at) {
        if (const auto mismatch = play(flow.steps[at], at + 1 == flow.steps.size()))
            return fmt::format("The flow stopped at step {} of {}: {}", at + 1, flow.steps.size(), *mismatch);
    }
    if (const auto dialog = run_.driver.context().current(run_.progress)->dialog())
        return fmt::format("The flow has no answer to the dialog {}.", in_quotes(shorten(dialog->message, 200)));
    return std::nullopt;
}

std::optional<std::string> Replayer::objection_to(const Flow& flow) const {
    for (const std::string& name : flow.variables) {
        const std::string* value = find_variable(variables_, name);
        if (value == nullptr) return fmt::format("The flow needs a value for {}.", name);
        const std::string* recorded = find_variable(flow.only_for, name);
        if (recorded == nullptr || *recorded == run_.resources.secrets.redactor().redact(*value)) continue;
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
    const PageState before = page_state_of(run_.driver, run_.progress);
    const Redactor& redactor = run_.resources.secrets.redactor();
    const std::string words = redactor.redact(step_words(step, variables_, home_));
    const bool is_optional = step.role() == FlowRole::Reveals;
    const Outcome outcome = run_.dispatcher.perform_when_ready(
        {.action = Action::read(expanded_action(step, variables_, home_), run_.resources), .words = words},
        [&](ActionRequest& request) { prepare(step, request); }, is_optional ? 0ms : timeout_, run_.progress);
    require_run_alive(outcome, run_.progress);
    if (outcome.error && !is_optional) {
        if (outcome.error->committed() != Committed::No)
            run_.conversation.add_replayed("(failed, but may have had an effect) " + words);
        run_.conversation.add_outcome(words, outcome);
        return outcome.error->what();
    }

    auto mismatch = await_expected(step, before);
    recorder_.keep(step, outcome, before, !mismatch);
    if (is_optional) return mismatch;
    run_.conversation.add_replayed(words);
    const bool has_notices = !outcome.arrival && !outcome.notices.empty();
    // The page may have cut or changed what was typed, which the last page need not show.
    const auto* typed = outcome.result_of<TypeAction>();
    const bool has_finding = step.spec().is_finding || (typed != nullptr && typed->entry.fate != TextEntry::Fate::Kept);
    if (is_last || mismatch || has_notices || has_finding) run_.conversation.add_outcome(words, outcome);
    return mismatch ? std::optional("It was done, but " + redactor.redact(*mismatch)) : std::nullopt;
}

void Replayer::prepare(const FlowStep& step, ActionRequest& request) {
    target_.reset();
    const Observation& observation = run_.driver.observe(run_.progress);
    recorder_.observed(observation);
    if (observation.dialog && !step.is<DialogAction>())
        throw Error(Code::PageChanged, "A dialog asks {}.", in_quotes(shorten(observation.dialog->message, 200)));
    for (const std::string& copied : step.read) {
        if (recorder_.has_seen(expand(copied, variables_))) continue;
        throw Error(Code::NotFound,
                    "It enters words that were read during the recorded run, and were not shown in this one.");
    }
    if (step.is<ExtractAction>() && !run_.resources.extraction_model) {
        request.why_skipped = "Left out, as it needs a model.";
        return;
    }

    ResolvedStep resolved = resolve_step(step, variables_, home_, run_);
    seen_ = std::move(resolved.observation);
    request.action = Action::read(resolved.action, run_.resources);
    request.seen = &seen_;
    request.why_skipped = resolved.is_done_already ? "It was that way already." : "";
    if (resolved.is_done_already) return;
    if (resolved.action.contains("index"))
        target_ = run_.driver.observer().element(integer_at(resolved.action, "index"));
    if (run_.resources.options.save_screenshots) {
        if (const auto picture = run_.driver.screenshot(PictureFormat::Jpeg, run_.progress))
            run_.journal.photographed(*picture);
    }
}

std::optional<std::string> Replayer::await_expected(const FlowStep& step, const PageState& before) {
    for (const Progress waiting = run_.progress.within(timeout_);; run_.progress.pause(poll_interval)) {
        const bool is_last_try = waiting.expired();
        auto mismatch = unmet(step, before);
        if (!mismatch || is_last_try || run_.driver.context().current(run_.progress)->dialog()) return mismatch;
    }
}

std::optional<std::string> Replayer::unmet(const FlowStep& step, const PageState& before) {
    const Expectation& expect = step.expect;
    const PageState now = page_state_of(run_.driver, run_.progress);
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
        const auto after = state_after_click(*target_, run_.progress);
        if (after && after->checked && after->checked != expect.checked)
            return fmt::format("it is {}checked.", *expect.checked ? "not " : "still ");
    }
    if (expect.text.empty()) return std::nullopt;
    const std::string text = expand(expect.text, variables_);
    try {
        if (!find_matches(run_.driver.context().current(run_.progress), text, run_.progress).empty())
            return std::nullopt;
    } catch (const Error& error) {
        rethrow_if_fatal(error, run_.progress);
    }
    return fmt::format("the page does not show {}.", in_quotes(text));
}

}  // namespace browser_agent
