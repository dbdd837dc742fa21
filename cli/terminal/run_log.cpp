#include "cli/terminal/run_log.h"

#include "agent/record/action_words.h"
#include "base/os/files.h"
#include "base/text.h"

namespace browser_agent {
namespace {

double seconds(Duration duration) {
    return std::chrono::duration<double>(duration).count();
}

std::string summary_of(const RunResult& run, const Options& options) {
    const Usage& usage = run.usage;
    std::string budgets;
    if (const auto most = options.max_tokens) {
        budgets += fmt::format(", {}% of the token budget",
                               ((usage.input_tokens + usage.output_tokens) * 100 + *most / 2) / *most);
    }
    if (const double most = options.max_cost.value_or(0); most > 0) {
        budgets += fmt::format(", {:.0f}% of the cost budget", usage.cost_usd.value_or(0) * 100 / most);
    }
    return fmt::format(" after {}: {} tokens in ({} cached), {} out, cost {}{}; {:.1f} s model, {:.1f} s browser.",
                       counted(run.step_count(), "step"), usage.input_tokens, usage.cached_tokens, usage.output_tokens,
                       cost_text(usage.cost_usd), budgets, seconds(run.model_time),
                       seconds(run.duration - run.model_time));
}

StyledText step_line(const Decided& event) {
    const bool is_usable = event.record.problem.empty();
    const std::string said = one_line(is_usable ? event.decision.goal : event.record.problem, 160);
    return {{fmt::format("Step {}{}", event.step, said.empty() ? "" : ": "), Style::Bold},
            {said, is_usable ? Style::Plain : Style::Red}};
}

StyledText action_line(const Acted& event) {
    const Outcome& outcome = event.outcome;
    const std::string words = outcome.verdict ? std::string(outcome.action.spec().name) : event.words;
    const std::string said = one_line(brief_outcome_text(outcome), 200);
    return {{outcome.is_in_program ? "  " : ""},
            outcome.error ? Span{"  ✗ ", Style::Red} : Span{"  ✓ ", Style::Green},
            {one_line(words, 100)},
            {said.empty() ? "" : " → " + said, outcome.error ? Style::Red : Style::Faint}};
}

StyledText closing_lines(const RunResult& run, const Options& options) {
    std::string written;
    for (const fs::path& file : run.files) written += "\nWrote " + file.string();
    return {{fmt::format("Ended ({})", name_of(run.stop_reason)), run.success() ? Style::Green : Style::Red},
            {summary_of(run, options)},
            {written + "\nFiles: " + run.run_dir.string()}};
}

}  // namespace

StyledText information_about(const RunEvent& event, const Options& options) {
    if (const auto* started = std::get_if<RunStarted>(&event); started != nullptr && !started->run.name.empty())
        return {{"Run: " + started->run.name}};
    if (const auto* decided = std::get_if<Decided>(&event)) return step_line(*decided);
    if (const auto* acted = std::get_if<Acted>(&event)) return action_line(*acted);
    if (const auto* left = std::get_if<ActionsLeftOut>(&event))
        return {{fmt::format("  – {} did not run: {}.", counted(left->count, "further action"), left->reason),
                 Style::Yellow}};
    if (const auto* ended = std::get_if<RunEnded>(&event)) return closing_lines(ended->run, options);
    return {};
}

std::string details_about(const RunEvent& event) {
    if (const auto* observed = std::get_if<Observed>(&event)) return observed->text;
    const auto* call = std::get_if<ModelCalled>(&event);
    if (call == nullptr || !call->failure.empty()) return "";
    return fmt::format("{} answered in {:.1f} s: {}", call->completion.model, seconds(call->took),
                       call->completion.text);
}

RunListener run_logger(Log log, const Options& options) {
    return [log = std::move(log), &options](const RunEvent& event) {
        if (const std::string details = details_about(event); !details.empty()) log.debug("{}", details);
        if (const StyledText line = information_about(event, options); !line.empty())
            log.info("{}", without_colours(line));
    };
}

std::string one_line(std::string_view text, std::size_t bytes) {
    return shorten(join(split(text, "\n\t"), " "), bytes);
}

std::string cost_text(const std::optional<double>& dollars) {
    return dollars ? fmt::format("${:.4f}", *dollars) : "unknown";
}

}  // namespace browser_agent
