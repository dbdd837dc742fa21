// One isolated browser context, seen and operated the way that a model does.
#pragma once

#include <atomic>
#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "agent/actions/action_scope.h"
#include "agent/dispatch/download_previews.h"
#include "agent/dispatch/interim.h"
#include "cdp/context.h"
#include "cdp/input/input_style.h"
#include "cdp/storage/saved_login.h"
#include "vision/observation/observer.h"
#include "vision/picture.h"

namespace browser_agent {

class Driver {
public:
    Driver(Browser& browser, const Resources& resources, const RunFiles::Folders& folders, const Progress& progress);

    const Observation& observe(const Progress& progress);
    [[nodiscard]] Observation look(const Progress& progress) { return observer_.look(progress); }

    // With secrets painted over. Nothing if the page cannot draw, or if it cannot be told where they are.
    [[nodiscard]] std::optional<Picture> screenshot(PictureFormat format, const Progress& progress);
    // Dismisses a dialog that is in the way, so it is for when no action is to follow.
    [[nodiscard]] std::optional<Picture> last_screenshot(const Progress& progress);

    // For the Dispatcher, which has checked that it may be done.
    [[nodiscard]] Outcome perform(const Action& action, std::optional<Size> points, const ProgramHook& run_program,
                                  const Progress& progress);
    // Adds the start of each new download to the notices.
    void preview_downloads(Outcome& outcome, const Progress& progress);

    // What has happened in the browser since the last action.
    [[nodiscard]] std::vector<std::string> take_notices();
    [[nodiscard]] std::vector<PageMessage> take_messages() { return interim_.take_messages(); }
    // What to say if input was sent and the newest observation is like the one before.
    [[nodiscard]] const Stillness& stillness() const { return interim_.stillness(); }
    [[nodiscard]] std::string url();
    [[nodiscard]] std::vector<std::filesystem::path> downloads();

    // For finding elements and watching pages. Changes go through the Dispatcher.
    [[nodiscard]] Context& context() { return context_; }
    [[nodiscard]] RunFiles& files() { return files_; }
    [[nodiscard]] SavedLogin& login() { return login_; }
    [[nodiscard]] Observer& observer() { return observer_; }
    // Rises as an action that types a secret begins, and again as it ends. For any thread.
    [[nodiscard]] const std::atomic<int>& secret_typing() const { return secret_typing_; }

private:
    void warn_of_missing_fonts(const Observation& observation);

    const Resources& resources_;
    Context context_;
    SavedLogin login_;
    RunFiles files_;
    DownloadPreviews previews_{context_, files_};
    Observer observer_{context_};
    Interim interim_{context_};
    std::set<std::string> scripts_warned_of_;
    std::atomic<int> secret_typing_ = 0;
    std::unique_ptr<InputStyle> input_style_ = make_input_style(resources_.options);
};

}  // namespace browser_agent
