#include "vision/video/recorder.h"

#include <chrono>
#include <exception>
#include <functional>
#include <utility>

#include "base/error.h"
#include "base/os/calls.h"
#include "base/text.h"

namespace browser_agent {
namespace {

// Frames are made this long after their time, since captions and the pointer set out ahead of what they announce.
constexpr Duration render_delay = Footage::caption_lead + 100ms;
static_assert(render_delay > PointerTrack::longest_glide);
constexpr Duration render_interval = 100ms;
// The run and the browser come first. At the lowest priority, a busy machine would starve the video.
constexpr int render_niceness = 10;
constexpr Duration last_shot_limit = 2s;
constexpr Duration last_caption_time = 1500ms;
constexpr std::size_t most_caption_bytes = 600;

// Runs until it is stopped or the browser is gone, which the run learns by itself.
std::jthread in_background(Log log, std::function<void(const Progress&)> work) {
    return std::jthread([log = std::move(log), work = std::move(work)](const std::stop_token& stop) {
        try {
            work(Progress(std::chrono::years(1), stop));
        } catch (const Error& error) {
            if (error.code() != Code::Interrupted) log.debug("Filming ended: {}", error.what());
        } catch (const std::exception& error) {
            log.warn("Filming ended with an internal error: {}", error.what());
        }
    });
}

}  // namespace

Recorder::Recorder(const Subject& subject, const fs::path& file, const Options& options, Log log)
    : redactor_(subject.redactor),
      size_(options.viewport),
      is_plain_(options.video.plain),
      log_(std::move(log)),
      file_(file, size_),
      footage_(size_, options.video.skips_model_waits && !is_plain_),
      camera_(subject) {
    camera_thread_ = in_background(log_, [this](const Progress& progress) {
        camera_.film([this](Shot shot) { footage_.add_shot(now(), std::move(shot)); }, progress);
    });
    render_thread_ = in_background(log_, [this](const Progress& progress) { render_meanwhile(progress); });
    if (is_plain_) return;
    pointer_thread_ = in_background(log_, [this, &context = subject.context](const Progress& progress) {
        const auto add = [this](ViewPoint at, bool is_press) { footage_.add_pointer(now(), at, is_press); };
        follow_pointer(context, add, progress);
    });
}

Duration Recorder::begin_wait() {
    const Duration time = now();
    footage_.begin_wait(time);
    return footage_.position_of(time);
}

Duration Recorder::caption(Caption caption) {
    const Duration time = footage_.end_wait(now());
    footage_.add_caption(time, drawable(std::move(caption)));
    return footage_.position_of(time);
}

void Recorder::finish(Caption last) {
    const Duration end = now();
    camera_thread_ = {};
    pointer_thread_ = {};
    render_thread_ = {};  // What is left is rendered here, at full priority.
    footage_.end_wait(end);
    footage_.add_caption(end, drawable(std::move(last)));
    try {
        if (auto shot = camera_.still(Progress(last_shot_limit))) footage_.add_shot(end, std::move(*shot));
    } catch (const Error& error) {
        log_.debug("The video lacks its last picture: {}", error.what());
    }
    const Duration length = footage_.position_of(end) + (is_plain_ ? 0ms : last_caption_time);
    with_renderer([&](Renderer& renderer) { renderer.finish_at(length); });
}

Caption Recorder::drawable(Caption caption) const {
    caption.text = shorten(join(split(redactor_.redact(printable(caption.text)), " \t\n"), " "), most_caption_bytes);
    return caption;
}

void Recorder::render_meanwhile(const Progress& progress) {
    lower_thread_priority(render_niceness);
    while (!has_failed_) {
        with_renderer([&](Renderer& renderer) {
            while (!progress.stop_token().stop_requested() &&
                   renderer.render_before(footage_.position_of(now() - render_delay))) {
            }
        });
        progress.pause(render_interval);
    }
}

void Recorder::with_renderer(const std::function<void(Renderer&)>& work) {
    if (has_failed_) return;
    try {
        work(renderer_ ? *renderer_ : renderer_.emplace(footage_, file_, size_, is_plain_, log_));
    } catch (const Error& error) {
        has_failed_ = true;
        log_.warn("{} The video ends here.", error.what());
    }
}

}  // namespace browser_agent
