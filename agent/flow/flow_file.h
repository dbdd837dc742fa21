// A flow as JSON that people can read and edit, and the checks on what they wrote.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "agent/flow/flow.h"

namespace browser_agent {

struct Resources;

inline constexpr int flow_format_version = 2;

// Both throw BadInput, naming the source, the step and the fault.
[[nodiscard]] Flow parse_flow(std::string_view text, std::string_view source);
[[nodiscard]] Flow load_flow(const std::filesystem::path& path);

// Throws BadInput for a step that these options do not allow, or whose fields or variables are wrong.
void check_flow(const Flow& flow, const Resources& resources);

[[nodiscard]] std::string flow_text(const Flow& flow);
// Atomically and without passwords, making the folder if need be. Throws FileSystem.
void save_flow(const Flow& flow, const std::filesystem::path& path);

}  // namespace browser_agent
