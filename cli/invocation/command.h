// A command of the program, and what it is called with. Each lives in the file of its name.
#pragma once

#include <map>
#include <stop_token>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/log.h"
#include "base/os/environment.h"
#include "config/load_options.h"
#include "config/options.h"

namespace browser_agent {

enum class ExitStatus : std::uint8_t { Done = 0, NotDone = 1, BadUsage = 2, Unavailable = 3 };

[[nodiscard]] inline ExitStatus exit_status_for(Code code) {
    if (code == Code::BadInput || code == Code::FileSystem) return ExitStatus::BadUsage;
    if (code == Code::BrowserUnavailable || code == Code::ModelUnavailable || code == Code::QueueUnavailable)
        return ExitStatus::Unavailable;
    return ExitStatus::NotDone;
}

struct Invocation {
    std::multimap<std::string, std::string> arguments;  // Those that were given, by Argument::name, in order.
    Options options;
    Environment environment;
    Log log;
    std::stop_token stop;
    Settings settings;                  // What `options` was read from.
    std::filesystem::path config_file;  // Of --config, or empty.

    [[nodiscard]] std::string argument(const std::string& name, const std::string& fallback = "") const {
        const auto found = arguments.find(name);
        return found == arguments.end() ? fallback : found->second;
    }
};

// One that belongs to a single command, unlike an option.
struct Argument {
    std::string name;         // "TASK" stands by position, "--by" by name.
    std::string placeholder;  // For the value of one that has a name; empty for a switch.
    std::string help;         // Empty leaves it out of --help.
    bool required = false;
    std::vector<std::string> choices;
    bool repeats = false;  // Each value is kept, and not only the last.
};

struct CommandSpec {
    std::string name;
    std::string summary;
    std::vector<Argument> arguments;
    std::vector<std::string> shown_options;  // Options or their groups; empty for all. It takes the others too.
    std::string examples;
    ExitStatus (*run)(const Invocation&);
};

[[nodiscard]] CommandSpec run_command_spec();
[[nodiscard]] CommandSpec resume_command_spec();
[[nodiscard]] CommandSpec replay_command_spec();
[[nodiscard]] CommandSpec observe_command_spec();
[[nodiscard]] CommandSpec login_command_spec();
[[nodiscard]] CommandSpec mcp_command_spec();
[[nodiscard]] CommandSpec tab_command_spec();
[[nodiscard]] CommandSpec skill_command_spec();
[[nodiscard]] CommandSpec demo_command_spec();
[[nodiscard]] CommandSpec report_command_spec();
[[nodiscard]] CommandSpec batch_command_spec();
[[nodiscard]] CommandSpec worker_command_spec();
[[nodiscard]] CommandSpec usage_command_spec();
[[nodiscard]] CommandSpec secrets_command_spec();
[[nodiscard]] CommandSpec extension_command_spec();
[[nodiscard]] CommandSpec doctor_command_spec();
[[nodiscard]] CommandSpec completions_command_spec();

}  // namespace browser_agent
