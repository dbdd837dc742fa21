#include "cli/run_log.h"

#include "base/text.h"

namespace browser_agent {
namespace {

std::string one_line(std::string_view text, std::size_t bytes) {
    return shorten(join(split(text, "\n\t"), " "), bytes);
}

double seconds(Duration duration) {
    return std::chrono::duration<double>(duration).count();
}

std::string summary_of(const RunResult& run, const Options& options) {
    const Usage& usage = run.usage;
    std::string budgets;
    if (const auto most = options.max_tokens) {
        budgets += fmt::format(", {}% of the token budget", (usage.input_tokens + usage.output_tokens) * 100 / *most);
    }
    if (const double most = options.max_cost.value_or(0); most > 0) {
        budgets += fmt::format(", {:.0f}% of the cost budget", usage.cost_usd.value_or(0) * 100 / most);
    }
    return fmt::format(
        "Ended ({}) after {} step{}: {} tokens in ({} cached), {} out, cost {}{}; {:.1f} s model, {:.1f} s browser.",
        name_of(run.stop_reason), run.steps.size(), run.steps.size() == 1 ? "" : "s", usage.input_tokens,
        usage.cached_tokens, usage.output_tokens, cost_text(usage.cost_usd), budgets, seconds(run.model_time),
        seconds(run.duration - run.model_time));
}

struct RunLogger {
    Log log;
    const Options& options;

    void operator()(const RunStarted& event) const {
        if (!event.run.name.empty()) log.info("Run: {}", event.run.name);
    }

    void operator()(const Observed& event) const { log.debug("{}", event.text); }

    void operator()(const ModelCalled& event) const {
        log.debug("{} answered in {:.1f} s: {}", event.completion.model, seconds(event.took), event.completion.text);
    }

    void operator()(const Decided& event) const {
        const std::string& said = event.record.problem.empty() ? event.decision.goal : event.record.problem;
        log.info("Step {}{}{}", event.step, said.empty() ? "" : ": ", one_line(said, 160));
    }

    void operator()(const Acted& event) const {
        const Outcome& outcome = event.outcome;
        const std::string said = outcome_text(outcome);
        const std::string words = outcome.verdict ? text_at(outcome.action, "action") : event.words;
        log.info("  {}{}{}", one_line(words, 100), said.empty() ? "" : " → ", one_line(said, 200));
    }

    void operator()(const RunEnded& event) const {
        log.info("{}\nFiles: {}", summary_of(event.run, options), event.run.run_dir.string());
    }
};

}  // namespace

RunListener run_logger(Log log, const Options& options) {
    return [logger = RunLogger{std::move(log), options}](const RunEvent& event) { std::visit(logger, event); };
}

std::string cost_text(const std::optional<double>& dollars) {
    return dollars ? fmt::format("${:.4f}", *dollars) : "unknown";
}

}  // namespace browser_agent
