// What one program may use up. docs/code-mode.md lists the same figures.
#pragma once

#include <cstddef>

#include "base/progress.h"

namespace browser_agent::code_mode::limits {

inline constexpr std::size_t kibibyte = 1024;
inline constexpr std::size_t mebibyte = 1024 * kibibyte;

inline constexpr std::size_t source_bytes = 64 * kibibyte;
inline constexpr std::size_t heap_bytes = 256 * mebibyte;
inline constexpr Duration whole_run = 10min;

// Those on files are not counted.
struct Operations {
    int in_all = 0;
    std::size_t pending = 0;
};
// A client gives up on a call after a minute or so, and can make another. A run does long work in one step.
inline constexpr Operations in_call{256, 8};
inline constexpr Operations in_run{20'000, 5000};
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
