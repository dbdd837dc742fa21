// What one program may use up. docs/code-mode.md lists the same figures.
#pragma once

#include <cstddef>

#include "base/progress.h"

namespace browser_agent::code_mode::limits {

inline constexpr std::size_t kibibyte = 1024;
inline constexpr std::size_t mebibyte = 1024 * kibibyte;

inline constexpr std::size_t source_bytes = 64 * kibibyte;
inline constexpr std::size_t heap_bytes = 64 * mebibyte;
inline constexpr Duration whole_run = 10min;

inline constexpr int operations = 256;
inline constexpr std::size_t pending_operations = 8;
inline constexpr int list_entries = 5000;
inline constexpr std::size_t operation_result_bytes = 4 * mebibyte;
inline constexpr Duration locator_wait = 3s;
inline constexpr Duration navigation_wait = 30s;
inline constexpr Duration longest_wait = 120s;
inline constexpr Duration timer = 10s;
inline constexpr std::size_t pending_timers = 1000;

inline constexpr std::size_t output_bytes = 256 * kibibyte;
inline constexpr std::size_t log_bytes = 64 * kibibyte;
inline constexpr std::size_t checkpoints = 64;
inline constexpr std::size_t checkpoint_name = 64;
inline constexpr std::size_t images = 2;
inline constexpr int image_side = 2000;
inline constexpr std::size_t reported_operations = 32;

}  // namespace browser_agent::code_mode::limits
