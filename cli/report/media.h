// The pictures and the video of a run, put into its story as base64.
#pragma once

#include "base/log.h"
#include "cli/report/past_run.h"

namespace browser_agent {

// For all pictures together, and again for the video.
inline constexpr std::size_t most_media_bytes = max_file_bytes;

// Pictures are found by their names in the folder, never by a path that an event gives.
void add_pictures(Json& story, PastRun& run);

// The one file that may lie outside the folder, so it must be a WebM, and the log names it.
void add_video(Json& story, PastRun& run, const Log& log);

}  // namespace browser_agent
