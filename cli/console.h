// The screen that stdout and stderr share: lines that scroll, and under them one line that is redrawn.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>

#include "cli/styled_text.h"

namespace browser_agent {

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
    // Empty text removes it.
    void set_live_line(const StyledText& text);
    // Keeps the live line away for as long as the value lives, as while a person types.
    [[nodiscard]] std::shared_ptr<void> hide_live_line();
    // For just before the process is ended by force. Never waits.
    void abandon() const;

private:
    Console();
    // Both need the lock, and return what to write to stderr.
    [[nodiscard]] std::string erasure();
    [[nodiscard]] std::string redrawing();

    bool can_redraw_ = false;
    bool has_colours_ = false;
    std::mutex mutex_;
    StyledText live_line_;
    int hiders_ = 0;
    std::atomic<bool> is_drawn_ = false;
};

}  // namespace browser_agent
