// Tokens and cost over past runs, read from their events, so that runs which were killed count too.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

#include "base/log.h"
#include "vision/models/usage.h"

namespace browser_agent {

enum class Grouping : std::uint8_t { Day, Model, Name };

struct Spending {
    int runs = 0;
    Usage usage;
};

struct Ledger {
    Spending total;
    std::map<std::string, Spending> groups;
};

// Over the run folders in `output_dir`. What cannot be read is named in a warning and left out.
[[nodiscard]] Ledger read_ledger(const std::filesystem::path& output_dir, Grouping grouping, const Log& log);

}  // namespace browser_agent
