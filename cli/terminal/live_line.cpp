#include "cli/terminal/live_line.h"

#include <array>
#include <condition_variable>
#include <mutex>

#include "base/progress.h"
#include "cli/terminal/console.h"

namespace browser_agent {
namespace {

constexpr Duration frame_time = 100ms;
// The cursor rests on the first space.
constexpr std::array spinner{" ⠋ ", " ⠙ ", " ⠹ ", " ⠸ ", " ⠼ ", " ⠴ ", " ⠦ ", " ⠧ ", " ⠇ ", " ⠏ "};
constexpr std::size_t spinner_columns = 3;

void paint(const std::stop_token& stop, const LiveLine::Writer& write) {
    Console& console = Console::of_this_process();
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopped;
    for (std::size_t frame = 0; !stop.stop_requested(); ++frame) {
        StyledText line = write(std::max(console.columns(), spinner_columns) - spinner_columns);
        if (!line.empty()) line.insert(line.begin(), {spinner.at(frame % spinner.size()), Style::Cyan});
        console.set_live_line(line);
        stopped.wait_for(lock, stop, frame_time, [] { return false; });
    }
    console.set_live_line({});
}

}  // namespace

LiveLine::LiveLine(const Log& log, Writer write) {
    if (log.shows(LogLevel::Info) && Console::of_this_process().can_redraw())
        painter_ = std::jthread(paint, std::move(write));
}

}  // namespace browser_agent
