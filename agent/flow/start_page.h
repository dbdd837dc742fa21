// Whether recorded steps rest on the page that their run started from, which may be another for each job.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "agent/flow/flow.h"
#include "agent/flow/templater.h"

namespace browser_agent {

// Stands for the start page among the names of Branch::only_for.
inline constexpr const char* start_page_name = "@startUrl";

enum class StartTie : std::uint8_t {
    None,
    Possible,  // Limits a new flow, but not one that has served without that limit.
    Evident,
};

// `is_jobs_own` if the start URL came with the job, so that the next job's is likely to differ.
[[nodiscard]] StartTie tie_to_start(const FlowStep& step, std::string_view start_url, bool is_jobs_own,
                                    const Templater& templater);

// "/product/17?tab=2"
[[nodiscard]] std::string without_origin(std::string_view url);

}  // namespace browser_agent
