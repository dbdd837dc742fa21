// Pictures of whichever tab is current, each time that it looks different.
//
// A running screencast costs the browser a copy and a JPEG for every frame that it draws, and holding back the
// acknowledgements loses the last one. So it runs only until the next change, and starting it again gives a fresh
// frame.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/progress.h"
#include "cdp/context.h"

namespace browser_agent {

struct BrowserEvent;

struct CastFrame {
    std::shared_ptr<Page> tab;
    int document = 0;  // The main frame's, when the picture came.
    Size size;
    std::string jpeg;  // With nothing painted over.
};

// One thread at a time uses it, which need not be the context's.
class Screencast {
public:
    explicit Screencast(Context& context);

    // Nothing if the tab stopped being the current one or cannot be filmed just now. Throws Interrupted or
    // BrowserUnavailable.
    [[nodiscard]] std::optional<CastFrame> next_change(const Progress& progress);
    // Makes the next picture count as a change, whatever it shows.
    void forget_last();
    // How long the browser has lately taken over a picture.
    [[nodiscard]] Duration latency() const { return std::min(latency_, latency_before_); }

private:
    void apply(const BrowserEvent& event);
    void wait_for_change(const std::shared_ptr<Page>& tab, const Progress& progress);

    Context& context_;
    // The thread that hears of pictures sets these.
    std::shared_ptr<Page> filmed_;
    std::string newest_;  // In base64.
    int document_ = 0;
    bool has_changed_ = false;
    std::optional<Clock::time_point> asked_at_;  // Until the first picture comes.
    Duration latency_{};
    Duration latency_before_{};  // A single slow picture is a page that was loading.
    Cleanup subscription_;
};

// Reports each move and press of our mouse, in any tab. Ends only by throwing, as `next_change` does.
[[noreturn]] void follow_pointer(Context& context, const std::function<void(ViewPoint, bool is_press)>& report,
                                 const Progress& progress);

}  // namespace browser_agent
