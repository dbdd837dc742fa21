// option_list.h as data. Flags, environment variables, the configuration file, --help and the manual come from it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "config/options.h"

namespace browser_agent {

// How an option is written as a flag.
enum class FlagForm : std::uint8_t {
    Value,     // --max-steps 5
    Switch,    // --headless, --no-headless
    Repeated,  // --upload a --upload b
};

// Checks a value and stores it. The value is JSON from a file, or the text of a flag or variable as a JSON string
// (a list of them for a repeated flag). Throws BadInput with words that can follow the option's name.
using OptionReader = std::function<void(Options&, const Json&)>;

struct OptionValue {
    FlagForm form = FlagForm::Value;
    std::string placeholder;   // Stands for the value in --help.
    std::string default_text;  // Empty if there is nothing to show.
    OptionReader read;
    bool is_confidential = false;  // It may hold a key or a password, so no child process inherits its variable.

    [[nodiscard]] OptionValue as_switch() &&;
    [[nodiscard]] OptionValue repeated() &&;
    [[nodiscard]] OptionValue confidential() &&;
};

struct OptionSpec {
    std::string name;
    OptionValue value;
    std::string help;
    std::string own_flag;  // Only where the flag is not the name in kebab case.

    [[nodiscard]] std::string flag() const;      // "max-steps"
    [[nodiscard]] std::string variable() const;  // "BROWSER_AGENT_MAX_STEPS"
};

struct OptionGroup {
    std::string title;
    std::vector<OptionSpec> options;
};

[[nodiscard]] const std::vector<OptionGroup>& option_table();

}  // namespace browser_agent
