#include "cli/report/report.h"

#include "base/error.h"
#include "base/json.h"
#include "cli/report/media.h"
#include "cli/report/page.h"
#include "cli/report/past_run.h"
#include "cli/report/story.h"

namespace browser_agent {

fs::path write_report(const fs::path& run, const fs::path& output, const Log& log) {
    PastRun past = read_past_run(run);
    Json story = story_of(past.events);
    add_pictures(story, past);
    add_video(story, past, log);
    story["notices"] = past.notices;
    for (const std::string& notice : past.notices) log.warn("{}", notice);

    fs::path path = fs::absolute(output.empty() ? past.folder / "report.html" : output).lexically_normal();
    // The folder may be someone else's, and a link in it could lead anywhere.
    if (std::error_code absent; output.empty() && fs::is_symlink(path, absent) && !fs::remove(path, absent))
        throw cannot_write(path, absent.message());
    write_atomically(path, report_page(story), Readers::Anyone, Durability::Cached);
    return path;
}

RunListener with_report(RunListener listener, const Options& options, const Log& log) {
    if (!options.report) return listener;
    return [listener = std::move(listener), log](const RunEvent& event) {
        if (listener) listener(event);
        const auto* ended = std::get_if<RunEnded>(&event);
        if (ended == nullptr) return;
        try {
            log.info("Report: {}", write_report(ended->run.run_dir, {}, log).string());
        } catch (const Error& error) {
            log.warn("No report was written. {}", error.what());  // The run's result matters more.
        }
    };
}

}  // namespace browser_agent
