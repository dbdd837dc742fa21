#include "agent/flow/replayer.h"

#include <fmt/format.h>

#include <algorithm>

#include "agent/actions/handlers/files.h"
#include "agent/actions/handlers/keyboard.h"
#include "agent/actions/handlers/navigation.h"
#include "agent/actions/handlers/programs.h"
#include "agent/actions/handlers/reading.h"
#include "agent/actions/input/aim.h"
#include "agent/flow/pattern.h"
#include "agent/flow/step_resolver.h"
#include "base/text.h"
#include "vision/text_search.h"

namespace browser_agent {
namespace {

// Looking again covers every frame and outlives navigations, as no observer in one document could.
constexpr Duration poll_interval = 100ms;
// Of the usual time. While a server is at work, neither failing nor a second try would be right.
constexpr int times_for_request = 6;

// What went wrong in an action that did not fail, whatever the page shows afterwards.
std::optional<std::string> flaw_in(const Outcome& outcome) {
    if (const auto& spoilt = outcome.spoilt)
        return fmt::format("{} holds {}.", spoilt->field, in_quotes(shorten(spoilt->held, 300)));
    if (const auto* typed = outcome.result_of<TypeAction>(); typed != nullptr && typed->lost_focus)
        return fmt::format("{} lost the focus, so Enter was not pressed.", typed->field);
    const auto* upload = outcome.result_of<UploadFileAction>();
    if (upload != nullptr && upload->is_doubtful() && std::ranges::none_of(outcome.requests, &PageRequest::may_write))
        return fmt::format("only the page around {} answered the drop, and it sent nothing.", upload->target);
    const auto* program = outcome.result_of<RunJavascriptAction>();
    if (program == nullptr || program->trace.failed_operations == 0) return std::nullopt;
    return fmt::format("the program went on past {}.", counted(program->trace.failed_operations, "failed call"));
}

// Words of the page that end a sentence of ours may bring a stop of their own.
std::string with_one_stop(std::string sentence) {
    const auto ends_in = [&](std::string_view stop) { return sentence.ends_with(fmt::format("{}\".", stop)); };
    if (ends_in(".") || ends_in("!") || ends_in("?")) sentence.pop_back();
    return sentence;
}

}  // namespace

Replayer::Replayer(const RunScope& run, FlowRecorder& recorder, const Task& task, Duration timeout)
    : run_(run),
      recorder_(recorder),
      variables_(task.variables),
      home_(written_origin(task.start_url)),
      timeout_(timeout) {}

std::optional<std::string> Replayer::play(const Branch& branch) {
    for (std::size_t at = 0; at < branch.steps.size(); ++at) {
        if (const auto mismatch = play(branch, at))
            return fmt::format("The flow stopped at step {} of {}: {}", at + 1, branch.steps.size(),
                               with_one_stop(*mismatch));
    }
    if (const auto dialog = run_.driver.context().current(run_.progress)->dialog())
        return with_one_stop(
            fmt::format("The flow has no answer to the dialog {}.", in_quotes(shorten(dialog->message, 200))));
    return std::nullopt;
}

std::optional<std::string> Replayer::play(const Branch& branch, std::size_t at) {
    const FlowStep& step = branch.steps[at];
    if (step.is(hand_over_action)) return text_at(step.action, "why") + " Only a model can go on from here.";
    const PageState before = page_state_of(run_.driver, run_.progress);
    const Redactor& redactor = run_.resources.secrets.redactor();
    const std::string words = redactor.redact(step_words(step, variables_, home_));
    const bool is_optional = step.role() == FlowRole::Reveals;
    // A program waits for its own elements, and a second try would add to its files again.
    const bool tries_once = is_optional || step.spec().has_parts;
    const Outcome outcome = run_.dispatcher.perform_when_ready(
        {.action = Action::read(expanded_action(step, variables_, home_), run_.resources), .words = words},
        [&](ActionRequest& request) { prepare(step, request); }, tries_once ? 0ms : timeout_, run_.progress);
    require_run_alive(outcome, run_.progress);
    if (outcome.error && !is_optional) {
        if (outcome.error->committed() != Committed::No)
            run_.conversation.add_replayed("(failed, but may have had an effect) " + words);
        run_.conversation.add_outcome(words, outcome);
        return outcome.error->what();
    }

    recorder_.after_step(step, outcome, before);
    const auto flaw = flaw_in(outcome);
    const auto mismatch = flaw ? Mismatch{*flaw} : await_agreement(branch, at, before);
    if (mismatch) recorder_.step_mismatched();
    if (!is_optional) run_.conversation.add_replayed(words);
    const bool has_notices = !outcome.arrival && !outcome.notices.empty();
    // The page may have changed what was typed, which the last page need not show.
    const auto* typed = outcome.result_of<TypeAction>();
    const bool has_finding = step.spec().is_finding || (typed != nullptr && typed->entry.fate != TextEntry::Fate::Kept);
    if (!is_optional && (at + 1 == branch.steps.size() || mismatch || has_notices || has_finding))
        run_.conversation.add_outcome(words, outcome);
    if (!mismatch) return std::nullopt;
    std::string sentence = "It was done, but " + redactor.redact(mismatch->clause);
    run_.conversation.add_notice(sentence);
    return sentence;
}

void Replayer::observe() {
    recorder_.observed(run_.driver.observe(run_.progress));
    has_observed_ = true;
}

void Replayer::prepare(const FlowStep& step, ActionRequest& request) {
    target_.reset();
    if (!has_observed_) observe();
    has_observed_ = false;
    const Observation& observation = run_.driver.observer().shown();
    if (observation.dialog && !step.is<DialogAction>())
        throw Error(Code::PageChanged, "A dialog asks {}.", in_quotes(shorten(observation.dialog->message, 200)));
    // Waiting would not change it.
    if (const auto difference = recorder_.form().difference_from(step.leaves))
        throw Error(Code::InvalidAction, "{}", *difference);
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
    recorder_.before_step();
    was_skipped_ = resolved.is_done_already;
    if (was_skipped_) return;
    if (resolved.action.contains("index"))
        target_ = run_.driver.observer().element(integer_at(resolved.action, "index"));
    if (run_.resources.options.save_screenshots) {
        if (const auto picture = run_.driver.screenshot(PictureFormat::Jpeg, run_.progress))
            run_.journal.photographed(*picture);
    }
}

std::optional<Replayer::Mismatch> Replayer::await_agreement(const Branch& branch, std::size_t at,
                                                            const PageState& before) {
    const FlowStep& step = branch.steps[at];
    for (auto quiet_since = Clock::now(), start = quiet_since;; run_.progress.pause(poll_interval)) {
        const bool is_late = elapsed_since(quiet_since) >= timeout_;
        observe();
        auto mismatch = step.acts() ? trouble_after(branch, at) : std::nullopt;
        if (!mismatch) mismatch = unmet(step.expect, before);
        if (!mismatch && step.acts() && !was_skipped_) mismatch = missing_evidence(step.expect);
        if (!mismatch || mismatch->patience == Mismatch::Patience::None) return mismatch;
        if (run_.driver.context().current(run_.progress)->dialog()) return mismatch;
        if (mismatch->patience == Mismatch::Patience::ForRequest) {
            quiet_since = Clock::now();
            if (elapsed_since(start) >= times_for_request * timeout_) return mismatch;
        } else if (is_late) {
            return mismatch;
        }
    }
}

std::optional<Replayer::Mismatch> Replayer::trouble_after(const Branch& branch, std::size_t at) const {
    using enum Mismatch::Patience;
    for (const Trouble& trouble : recorder_.evidence().troubles(home_)) {
        const auto allows = [&](const std::string& pattern) { return fits(pattern, trouble.fact(), variables_); };
        if (!counts_at(trouble, branch.steps, at) || std::ranges::any_of(branch.despite, allows)) continue;
        const bool is_request = trouble.kind == Trouble::Kind::Pending;
        return Mismatch{trouble.clause(), is_request ? ForRequest : trouble.may_pass() ? Usual : None};
    }
    return std::nullopt;
}

std::optional<Replayer::Mismatch> Replayer::missing_evidence(const Expectation& expect) const {
    const Evidence& evidence = recorder_.evidence();
    const std::vector<std::string> writes = evidence.writes(home_);
    for (const std::string& pattern : expect.writes) {
        if (std::ranges::any_of(writes, [&](const std::string& write) { return fits(pattern, write, variables_); }))
            continue;
        return Mismatch{
            fmt::format("{} did not follow{}.", pattern, writes.empty() ? "" : ", only " + join(writes, ", "))};
    }
    if (expect.answer.empty() || evidence.has_answer(expect.answer)) return std::nullopt;
    // Quoting the recorded answer would put words of success before the model.
    return Mismatch{"the page did not answer as it did in the recorded run."};
}

std::optional<Replayer::Mismatch> Replayer::unmet(const Expectation& expect, const PageState& before) {
    const PageState now = page_state_of(run_.driver, run_.progress);
    if (const std::string place = place_of(now.url, home_); !expect.url.empty() && !fits(expect.url, place, variables_))
        return Mismatch{fmt::format("it led to {}, and not to {}.", shorten(place, 200), expect.url)};
    const bool is_new_answer = now.http_error != before.http_error || now.url != before.url;
    if (now.http_error != 0 && now.http_error != expect.http_error && is_new_answer)
        return Mismatch{fmt::format("the server answered with HTTP {}.", now.http_error), Mismatch::Patience::None};
    // The steps after it make up for the error, and would do the same thing a second time.
    if (expect.http_error != 0 && now.http_error == 0)
        return Mismatch{
            fmt::format("the server did not answer with HTTP {}, as it did in the recorded run.", expect.http_error)};
    if (expect.download && now.downloads == before.downloads) return Mismatch{"no download followed."};
    if (expect.checked && target_) {
        const auto after = state_after_click(*target_, run_.progress);
        if (after && after->checked && after->checked != expect.checked)
            return Mismatch{fmt::format("it is {}checked.", *expect.checked ? "not " : "still ")};
    }
    if (expect.text.empty()) return std::nullopt;
    const std::string text = expand(expect.text, variables_);
    try {
        if (!find_matches(run_.driver.context().current(run_.progress), text, run_.progress).empty())
            return std::nullopt;
    } catch (const Error& error) {
        rethrow_if_fatal(error, run_.progress);
    }
    return Mismatch{fmt::format("the page does not show {}.", in_quotes(text))};
}

}  // namespace browser_agent
