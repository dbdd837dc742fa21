#include "cli/commands/run_display.h"

#include <memory>
#include <mutex>
#include <optional>

#include "base/text.h"
#include "cli/terminal/live_line.h"
#include "cli/terminal/run_log.h"
#include "cli/terminal/terminal.h"

namespace browser_agent {
namespace {

constexpr std::size_t longest_activity = 400;
// With fewer columns, the figures would leave no room for the activity.
constexpr std::size_t columns_for_spending = 60;

std::string clock_text(Duration time) {
    const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(time).count();
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string count_text(std::int64_t count) {
    const auto number = static_cast<double>(count);
    if (count < 1'000) return std::to_string(count);
    return count < 999'950 ? fmt::format("{:.1f}k", number / 1e3) : fmt::format("{:.2f}M", number / 1e6);
}

// Where the run stands, as far as its events tell.
struct Standing {
    Clock::time_point started = Clock::now();
    int step = 0;
    int last_step = 0;
    Usage usage;
    std::string activity = "starting the browser";

    void follow(const RunEvent& event) {
        if (const auto* began = std::get_if<RunStarted>(&event)) {
            *this = {.last_step = began->last_step(), .usage = began->run.usage};
        } else if (const auto* observed = std::get_if<Observed>(&event)) {
            step = observed->step;
            activity = "waiting for the model";
        } else if (const auto* call = std::get_if<ModelCalled>(&event)) {
            usage += call->completion.usage;
        } else if (const auto* acting = std::get_if<Acting>(&event)) {
            activity = shorten(acting->words, longest_activity);
        } else if (const auto* acted = std::get_if<Acted>(&event)) {
            activity = acted->outcome.verdict ? "finishing" : "reading the page";
        }
    }

    // The activity is last, so that the figures keep their places and a narrow window cuts only it.
    [[nodiscard]] StyledText line(std::size_t columns) const {
        std::string figures = " · " + clock_text(elapsed_since(started));
        if (columns >= columns_for_spending) {
            figures += fmt::format(" · {} tokens", count_text(usage.input_tokens + usage.output_tokens));
            if (usage.cost_usd && usage.calls > 0) figures += " · " + cost_text(usage.cost_usd);
        }
        return {{step == 0 ? "Start" : fmt::format("Step {}/{}", step, last_step), Style::Bold},
                {figures + " · ", Style::Faint},
                {activity}};
    }
};

class RunDisplay {
public:
    RunDisplay(const Invocation& invocation, std::function<bool()> wants_takeover)
        : invocation_(invocation), wants_takeover_(std::move(wants_takeover)) {}

    void show(const RunEvent& event) {
        const Log& log = invocation_.log;
        if (const std::string details = details_about(event); !details.empty()) log.debug("{}", details);
        if (!log.shows(LogLevel::Info)) return;
        if (std::holds_alternative<RunEnded>(event)) live_line_.reset();
        if (StyledText line = information_about(event, invocation_.options); !line.empty())
            print_message(std::move(line));

        const bool is_start = std::holds_alternative<RunStarted>(event);
        {
            const std::scoped_lock lock(mutex_);
            standing_.follow(event);
        }
        if (is_start && wants_takeover_) log.info("Press Enter to pause the run and take over the browser.");
        if (is_start) live_line_.emplace(log, [this](std::size_t columns) { return status(columns); });
    }

private:
    [[nodiscard]] StyledText status(std::size_t columns) const {
        if (invocation_.stop.stop_requested()) return {{"Stopping.", Style::Yellow}, {" Ctrl-C again quits at once."}};
        if (wants_takeover_ && wants_takeover_())
            return {{"Pausing.", Style::Yellow}, {" The browser is not yours yet."}};
        const std::scoped_lock lock(mutex_);
        return standing_.line(columns);
    }

    const Invocation& invocation_;
    std::function<bool()> wants_takeover_;
    mutable std::mutex mutex_;
    Standing standing_;
    std::optional<LiveLine> live_line_;
};

}  // namespace

RunListener run_display(const Invocation& invocation, std::function<bool()> wants_takeover) {
    return [display = std::make_shared<RunDisplay>(invocation, std::move(wants_takeover))](const RunEvent& event) {
        display->show(event);
    };
}

}  // namespace browser_agent
