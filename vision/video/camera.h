// Takes the shots of a video, and gives out only those whose masks are certain.
//
// Nothing tells which state of a page a screencast's frame shows. So where there may be something to hide, the frame
// only says that the page changed, and the shot is a screenshot taken under a MaskWatch.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>

#include "base/progress.h"
#include "cdp/context.h"
#include "cdp/screencast.h"
#include "credentials/redaction/redactor.h"
#include "vision/video/footage.h"

namespace browser_agent {

// What is filmed. All of it outlives the camera.
struct Subject {
    Context& context;
    const Redactor& redactor;
    // Odd while a secret is being typed, and higher after each.
    const std::atomic<int>& secret_typing;
};

// One thread at a time uses it, which need not be the context's.
class Camera {
public:
    explicit Camera(const Subject& subject) : subject_(subject), screencast_(subject.context) {}

    // Delivers a shot whenever the current tab has changed. Ends only by throwing, as the Screencast does.
    [[noreturn]] void film(const std::function<void(Shot)>& deliver, const Progress& progress);
    // The current tab as it is now.
    [[nodiscard]] std::optional<Shot> still(const Progress& progress) const;

private:
    [[nodiscard]] std::optional<Shot> shot_for(CastFrame frame, const Progress& progress);
    [[nodiscard]] std::optional<Shot> masked_shot(const std::shared_ptr<Page>& tab, const Progress& progress) const;

    Subject subject_;
    Screencast screencast_;
    bool had_something_to_hide_ = false;
};

}  // namespace browser_agent
