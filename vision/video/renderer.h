// Makes the frames of a video from footage, and writes them.
#pragma once

#include <optional>

#include "base/log.h"
#include "base/progress.h"
#include "vision/picture.h"
#include "vision/video/encoder.h"
#include "vision/video/footage.h"
#include "vision/video/overlay.h"
#include "vision/video/webm_file.h"

namespace browser_agent {

// One thread at a time uses it. Every member throws as Encoder and WebmFile do.
class Renderer {
public:
    Renderer(Footage& footage, WebmFile& file, Size size, bool is_plain, const Log& log);

    // Renders the next frame if it lies before the position, and returns whether it did.
    // The further that is ahead, the more frames are left out, so a slow machine gets fewer and keeps up.
    bool render_before(Duration position);
    // Renders all up to the position and the frame there, which ends the file.
    void finish_at(Duration position);

private:
    void render(Duration position, bool is_needed);

    Footage& footage_;
    WebmFile& file_;
    Encoder encoder_;
    std::optional<Overlay> overlay_;
    Bitmap page_;
    Bitmap frame_;
    PointerPose pointer_;
    Duration next_{};
    std::optional<Duration> written_;
};

}  // namespace browser_agent
