#include "cli/terminal/console.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/error.h"
#include "base/os/descriptor.h"
#include "base/os/environment.h"

namespace browser_agent {
namespace {

constexpr std::size_t usual_columns = 80;
// To the end of the screen, since a window that was made narrower has folded the line onto several.
constexpr std::string_view erase_below = "\r\x1B[J";

// A job in the background would draw over the shell's prompt.
bool is_in_background() {
    const pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

}  // namespace

void reserve_standard_streams() {
    // A new descriptor gets the lowest number that is free.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
    }
}

Console& Console::of_this_process() {
    static Console console;
    return console;
}

Console::Console() {
    const Environment environment = Environment::of_this_process();
    can_redraw_ = isatty(STDERR_FILENO) == 1 && environment.get("TERM").value_or("dumb") != "dumb";
    has_colours_ = can_redraw_ && environment.get("NO_COLOR").value_or("").empty();
}

std::size_t Console::columns() const {
    winsize size{};
    const bool is_known = can_redraw_ && ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    // Some terminals wrap as soon as the last column is written.
    return (is_known ? size.ws_col : usual_columns) - 1;
}

void Console::write(int stream, const StyledText& text) {
    const std::string bytes = has_colours_ && stream == STDERR_FILENO ? with_colours(text) : without_colours(text);
    if (!can_redraw_ && stream != STDERR_FILENO) return put(stream, bytes);  // A full pipe must not hold up the log.
    const std::scoped_lock lock(mutex_);
    put(STDERR_FILENO, erasure());
    put(stream, bytes);
    put(STDERR_FILENO, redrawing());
}

// A stream that fails is no reason to stop: the run's folder has the result.
void Console::put(int stream, std::string_view bytes) const {
    if (!write_all(stream, bytes) && stream == STDOUT_FILENO && errno != EPIPE) output_errno_ = errno;
}

void Console::require_output_written() const {
    if (output_errno_ != 0)
        throw Error(Code::FileSystem, "Cannot write to stdout: {}.", std::generic_category().message(output_errno_));
}

void Console::set_live_line(const StyledText& text) {
    const std::scoped_lock lock(mutex_);
    live_line_ = text;
    const std::string erase = erasure();
    put(STDERR_FILENO, erase + redrawing());  // In one write, or it would flicker.
}

Cleanup Console::hide_live_line() {
    const std::scoped_lock lock(mutex_);
    ++hiders_;
    put(STDERR_FILENO, erasure());
    return on_release([this] {
        const std::scoped_lock again(mutex_);
        --hiders_;
    });
}

void Console::abandon() const {
    if (pollfd screen{STDERR_FILENO, POLLOUT, 0}; is_drawn_ && poll(&screen, 1, 0) == 1)
        put(STDERR_FILENO, erase_below);
}

std::string Console::erasure() {
    return std::string(is_drawn_.exchange(false) && !is_in_background() ? erase_below : "");
}

std::string Console::redrawing() {
    if (!can_redraw_ || live_line_.empty() || hiders_ > 0 || is_in_background()) return "";
    is_drawn_ = true;
    const StyledText line = cut_to(live_line_, columns());
    // The cursor rests at the start, from where the line can be erased however it has been folded.
    return (has_colours_ ? with_colours(line) : without_colours(line)) + '\r';
}

}  // namespace browser_agent
