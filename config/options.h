// The settings of a command, as values. option_list.h names them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "base/log.h"
#include "base/progress.h"
#include "base/size.h"
#include "config/backend.h"
#include "config/browser_settings.h"
#include "config/credential.h"
#include "config/domain_pattern.h"

namespace browser_agent {

enum class VisionMode : std::uint8_t { Auto, Always, Never };

// How a model gives points: in the picture's pixels, or from 0 to 1000 on each axis.
enum class Coordinates : std::uint8_t { Auto, Pixels, Thousandths };

struct ToolOption {
    std::string name;
    std::string description;
    Json parameters;
    std::vector<std::string> command;
    Duration timeout = 30s;
};

struct Options {
#define GROUP(title) static_assert(true)
#define OPTION(type, member, initial, ...) type member = initial
#define PART(...) static_assert(true)
#include "config/option_list.h"
#undef GROUP
#undef OPTION
#undef PART

    DomainRules domain_rules;
    Identity identity;
    VideoSettings video;
};

}  // namespace browser_agent
