// The screen that stdout and stderr share: lines that scroll, and under them one line that is redrawn.
#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <string_view>

#include "base/cleanup.h"
#include "cli/terminal/styled_text.h"

namespace browser_agent {

// Opens /dev/null for each standard stream that is closed, or the next file or pipe would take its place.
void reserve_standard_streams();

// A process has one stderr, so it has one of these. Any thread may call it.
class Console {
public:
    [[nodiscard]] static Console& of_this_process();

    // Whether stderr is a terminal that understands escape sequences.
    [[nodiscard]] bool can_redraw() const { return can_redraw_; }
    // How wide the live line may be now.
    [[nodiscard]] std::size_t columns() const;

    // Above the live line. Colours go only to stderr, on a terminal, without NO_COLOR.
    void write(int stream, const StyledText& text);
    // Throws FileSystem if something for stdout was lost, as on a full disk. A reader that has left wanted no more.
    void require_output_written() const;
    // Empty text removes it.
    void set_live_line(const StyledText& text);
    // Keeps the live line away for as long as the value lives, as while a person types.
    [[nodiscard]] Cleanup hide_live_line();
    // For just before the process is ended by force. Never waits.
    void abandon() const;

private:
    Console();
    void put(int stream, std::string_view bytes) const;
    // Both need the lock, and return what to write to stderr.
    [[nodiscard]] std::string erasure();
    [[nodiscard]] std::string redrawing();

    bool can_redraw_ = false;
    bool has_colours_ = false;
    std::mutex mutex_;
    StyledText live_line_;
    int hiders_ = 0;
    std::atomic<bool> is_drawn_ = false;
    mutable std::atomic<int> output_errno_ = 0;
};

}  // namespace browser_agent
