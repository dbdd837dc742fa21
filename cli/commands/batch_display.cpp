#include "cli/commands/batch_display.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "cli/terminal/run_log.h"

namespace browser_agent {
namespace {

constexpr std::size_t widest_bar = 30;

std::string time_text(Duration duration) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(duration).count();
    if (seconds < 100) return fmt::format("{} s", seconds);
    const auto minutes = (seconds + 30) / 60;
    return minutes < 100 ? fmt::format("{} min", minutes) : fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

std::string rate_text(double jobs_a_minute) {
    return fmt::format("{:.{}f}", jobs_a_minute, jobs_a_minute < 10 ? 1 : 0);
}

std::string repeated(std::string_view text, std::size_t count) {
    std::string row;
    while (count-- > 0) row += text;
    return row;
}

std::size_t done_by(const Tally& tally, const std::string& way) {
    return tally.done_by.contains(way) ? tally.done_by.at(way) : 0;
}

}  // namespace

double BatchPace::jobs_a_minute() const {
    const std::chrono::duration<double, std::ratio<60>> minutes = std::max(elapsed, 1ms);
    return static_cast<double>(tally.finished() - finished_earlier) / minutes.count();
}

StyledText job_line(const std::string& id, const Json& result) {
    const std::string said = text_at(result, "result", to_text(member(result, "result")));
    const bool succeeded = flag_at(result, "success");
    const std::string ending = succeeded ? "done" : fmt::format("failed ({})", text_at(result, "stopReason"));
    return {{fmt::format("Job {} {}", id, ending), succeeded ? Style::Green : Style::Red},
            {": " + one_line(said, succeeded ? 100 : 300)}};
}

StyledText progress_bar(const BatchPace& pace, std::size_t columns) {
    const Tally& tally = pace.tally;
    StyledText figures{{fmt::format("{}/{}", tally.finished(), tally.jobs), Style::Bold}};
    if (tally.failed > 0) figures.push_back({fmt::format("  {} failed", tally.failed), Style::Red});
    if (const double rate = pace.jobs_a_minute(); rate > 0) {
        const std::size_t to_run = tally.left() - std::min(tally.left(), tally.beyond_limit);
        const Duration left(std::llround(static_cast<double>(to_run) / rate * 60'000));
        figures.push_back({fmt::format("  {}/min  {} left", rate_text(rate), time_text(left))});
    }
    const Usage& usage = tally.usage;
    figures.push_back({"  " + (usage.cost_usd ? cost_text(usage.cost_usd)
                                              : fmt::format("{} tokens", usage.input_tokens + usage.output_tokens))});

    const std::size_t taken = columns_of(without_colours(figures)) + 1;
    if (columns <= taken || tally.jobs == 0) return figures;
    const std::size_t width = std::min(columns - taken, widest_bar);
    const std::size_t filled = width * tally.finished() / tally.jobs;
    figures.insert(figures.begin(),
                   {{repeated("█", filled), Style::Green}, {repeated("░", width - filled) + " ", Style::Faint}});
    return figures;
}

std::string summary_text(const BatchPace& pace) {
    const Tally& tally = pace.tally;
    const Usage& usage = tally.usage;
    std::string text =
        fmt::format("{}: {} succeeded, {} failed", counted(tally.jobs, "job"), tally.succeeded, tally.failed);
    if (tally.left() > 0) text += fmt::format(", {} without a result", tally.left());
    text += fmt::format(". {} in {}, {} a minute.\n{} model calls, {} tokens in ({} cached), {} out, cost {}.",
                        tally.finished() - pace.finished_earlier, time_text(pace.elapsed),
                        rate_text(pace.jobs_a_minute()), usage.calls, usage.input_tokens, usage.cached_tokens,
                        usage.output_tokens, cost_text(usage.cost_usd));
    if (!tally.done_by.empty()) {
        text += fmt::format("\nOf those that succeeded, {} replayed, {} mended, {} done by the model.",
                            done_by(tally, "replay"), done_by(tally, "mend"), done_by(tally, "model"));
    }
    if (tally.warned > 0) text += fmt::format("\n{} with warnings.", counted(tally.warned, "result"));
    if (tally.possibly_acted > 0) {
        text += fmt::format("\n{} may have changed something in a try that did not succeed: see possiblyActed.",
                            tally.possibly_acted);
    }
    return text;
}

Json summary_json(const BatchPace& pace) {
    const Tally& tally = pace.tally;
    return {
        {"jobs", tally.jobs},
        {"succeeded", tally.succeeded},
        {"failed", tally.failed},
        {"withoutResult", tally.left()},
        {"possiblyActed", tally.possibly_acted},
        {"doneBy",
         {{"replay", done_by(tally, "replay")}, {"mend", done_by(tally, "mend")}, {"model", done_by(tally, "model")}}},
        {"withWarnings", tally.warned},
        {"durationMs", pace.elapsed.count()},
        {"jobsPerMinute", std::round(pace.jobs_a_minute() * 10) / 10},
        {"usage", tally.usage}};
}

}  // namespace browser_agent
