// Every setting, with its default. option_table.cpp names, describes and checks each one.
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
    std::string name;

    std::string model;
    std::string base_url;
    std::string api_key;
    std::string fallback_model;
    std::string page_extraction_model;
    std::string reasoning_effort;
    Coordinates coordinates = Coordinates::Auto;
    std::optional<Duration> model_timeout;
    std::optional<std::int64_t> max_tokens;
    std::optional<double> max_cost;
    Json prices;

    std::string instructions;
    std::string extend_system_message;
    std::string override_system_message;
    bool use_dom = true;
    VisionMode use_vision = VisionMode::Auto;
    bool highlight = false;
    bool use_thinking = true;
    int history_window = 6;
    Json output_schema;

    std::string start_url;
    bool directly_open_url = true;
    Json initial_actions;
    int max_steps = 30;
    int max_actions_per_step = 3;
    int max_failures = 3;
    int max_repeats = 3;
    Duration timeout = 1800s;
    Duration wait_after_action = 0ms;
    bool confirm = false;
    bool allow_evaluate = false;
    std::vector<std::string> uploads;
    std::vector<ToolOption> tools;

    std::vector<Credential> credentials;
    std::string env_file;
    std::string vault_file;
    DomainRules domain_rules;

    bool headless = true;
    Size viewport{1280, 720};
    std::string browser_path;
    std::vector<std::string> browser_args;
    std::string cdp_url;
    std::vector<std::string> cdp_headers;  // "Name: value"
    std::string user_data_dir;
    std::string storage_state;
    std::string save_storage_state;

    Identity identity;
    Json http_credentials;
    std::optional<HumanManner> humanize;
    std::optional<std::uint32_t> seed;

    std::string output_dir = "./browser-runs";
    bool save_screenshots = true;
    VideoSettings video;
    bool report = false;
    std::string events;
    LogLevel log_level = LogLevel::Info;
    bool json = false;
};

}  // namespace browser_agent
