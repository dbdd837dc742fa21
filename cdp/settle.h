// Waits for what an action started (navigation, requests, short timers, animations, tabs, downloads) and nothing else.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "cdp/context.h"
#include "cdp/world.h"

namespace browser_agent {

class Activity;

// Lives as long as one action, or one wait for a load that the page began by itself.
class Settler {
public:
    explicit Settler(Context& context) : context_(context) {}
    Settler(const Settler&) = delete;
    Settler& operator=(const Settler&) = delete;
    ~Settler();

    // Call before changing the tab, so that what was already running can be told from what follows.
    void expect_input(const std::shared_ptr<Page>& tab, const Progress& progress);

    // For a pointer that has come to rest, to which pages answer later than to a click.
    void expect_tooltip() { expects_tooltip_ = true; }

    // Returns when the current tab is quiet, a limit is reached, or the page cannot go on without us, as at a dialog.
    // Throws Timeout only if the page froze, or at the deadline.
    void wait(const Progress& progress);

private:
    enum class Verdict : std::uint8_t { Settled, LookAgain };
    [[nodiscard]] Verdict wait_in(const std::shared_ptr<Page>& tab, const Progress& progress);
    [[nodiscard]] Clock::time_point browser_busy_until(const Page& tab) const;
    [[nodiscard]] Clock::time_point give_up_at(const Activity& activity) const;
    // Until when timers and animations run; nothing if the document went away while it was asked.
    [[nodiscard]] std::optional<Clock::time_point> page_busy_until(const std::shared_ptr<Page>& tab,
                                                                   const Progress& progress);
    // Calls a function of quiet.js in the main frame and in those that we have looked into, all at once.
    std::vector<Json> ask_frames(const std::shared_ptr<Page>& tab, std::string_view function,
                                 const World::Arguments& arguments, const Progress& progress);

    Context& context_;
    std::shared_ptr<Page> acted_on_;
    std::vector<World> watched_;
    Clock::time_point began_ = Clock::now();
    Clock::time_point waiting_since_;
    Clock::time_point download_expected_;
    bool expects_tooltip_ = false;
};

// Between the moves of a drag: waits for those of the action's timers and animations that end within `patience`.
void let_pointer_land(const World& document, Duration patience, const Progress& progress);

// Whether the browser keeps input from the page, as it does behind a dialog of its own. It nudges the pointer.
[[nodiscard]] bool is_input_blocked(const std::shared_ptr<Page>& tab, const Progress& progress);

// Whether an animation that began a moment ago is still changing what the document shows.
[[nodiscard]] bool is_being_drawn(const World& document, const Progress& progress);

// Between keystrokes: waits a frame if the last one started a very short timer, or if `always`. Returns whether it did.
bool let_keystroke_land(const World& document, bool always, const Progress& progress);

}  // namespace browser_agent
