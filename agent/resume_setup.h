// Between a run's setup and its resume point, in both directions.
#pragma once

#include <optional>

#include "agent/resume/resumption.h"
#include "agent/run.h"

namespace browser_agent {

// Nothing if the run cannot be resumed. `resources` are the run's own, with all its secrets.
[[nodiscard]] std::optional<ResumePoint> resume_point_of(const Task& task, const Flow* flow, const RunSetup& setup,
                                                         const Resources& resources);

// As prepare_resources. Warns of each secret that the run had and now lacks.
[[nodiscard]] Resources resources_to_resume(const Resumption& resumed, const Options& options, const Host& host);

}  // namespace browser_agent
