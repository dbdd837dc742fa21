// Films a context into a WebM file, on threads of its own.
#pragma once

#include <functional>
#include <optional>
#include <thread>

#include "base/log.h"
#include "base/os/files.h"
#include "base/progress.h"
#include "config/options.h"
#include "vision/video/camera.h"
#include "vision/video/footage.h"
#include "vision/video/renderer.h"
#include "vision/video/webm_file.h"

namespace browser_agent {

// Only starting can throw. A later failure is logged and ends the video where it is, since the run matters more.
class Recorder {
public:
    // Throws FileSystem.
    Recorder(const Subject& subject, const fs::path& file, const Options& options, Log log);

    // Marks the start of a wait for the model, and returns its position in the video.
    Duration begin_wait();
    // Ends the wait, if there is one. Returns the position at which the caption comes up.
    // The text is anyone's: it is redacted here, and drawn as one run of words.
    Duration caption(Caption caption);
    // Films the page as it was left, holds that under the caption, and completes the file.
    void finish(Caption last);

private:
    [[nodiscard]] Duration now() const { return elapsed_since(started_); }
    [[nodiscard]] Caption drawable(Caption caption) const;
    void render_meanwhile(const Progress& progress);
    // Does nothing once rendering has failed.
    void with_renderer(const std::function<void(Renderer&)>& work);

    const Redactor& redactor_;
    Size size_;
    bool is_plain_;
    Log log_;
    Clock::time_point started_ = Clock::now();
    WebmFile file_;
    Footage footage_;
    Camera camera_;
    std::optional<Renderer> renderer_;
    bool has_failed_ = false;
    std::jthread camera_thread_;
    std::jthread pointer_thread_;
    std::jthread render_thread_;
};

}  // namespace browser_agent
