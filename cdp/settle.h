// Waits for what an action started (navigation, requests, short timers, animations, tabs, downloads) and nothing else.
#pragma once

#include <vector>

#include "cdp/context.h"
#include "cdp/world.h"

namespace browser_agent {

// Made before the action, so that it can tell what was already running.
class Settler {
public:
    // The second is for waiting on a load that the page began by itself.
    enum class Cause : std::uint8_t { Action, Page };

    Settler(Context& context, Cause cause, const Progress& progress);
    Settler(const Settler&) = delete;
    Settler& operator=(const Settler&) = delete;
    ~Settler();

    // Returns when the page is quiet, a limit is reached, or the page cannot go on without us, as at a dialog.
    // Throws Timeout only if the page froze, or at the deadline. May be called again after more input.
    void wait(const Progress& progress);

private:
    // The frames whose timers count: the main one, and those that we have looked into.
    [[nodiscard]] static std::vector<World> worlds_of(const std::shared_ptr<Tab>& tab, const Progress& progress);
    // Until when timers and animations run; nothing if a document went away while it was asked.
    [[nodiscard]] std::optional<Clock::time_point> page_busy_until(const std::shared_ptr<Tab>& tab,
                                                                   const Progress& progress);
    [[nodiscard]] Clock::time_point browser_busy_until(Tab& tab, Clock::time_point start) const;

    Context& context_;
    Clock::time_point began_ = Clock::now();
    Clock::time_point download_expected_;
    std::vector<World> watched_;
};

// Between keystrokes: waits a frame if the last one started a very short timer, or if `always`. Returns whether it did.
bool let_keystroke_land(const World& document, bool always, const Progress& progress);

}  // namespace browser_agent
