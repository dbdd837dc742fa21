#include "config/load_options.h"

#include <algorithm>
#include <vector>

#include "base/error.h"
#include "base/os/files.h"
#include "base/text.h"
#include "config/option_table.h"
#include "config/readers/readers.h"

namespace browser_agent {
namespace {

constexpr int config_version = 1;

std::vector<std::string> option_names() {
    std::vector<std::string> names;
    for (const auto& group : option_table()) {
        for (const auto& option : group.options) names.push_back(option.name);
    }
    return names;
}

std::optional<bool> as_switch(const Json& value) {
    try {
        return option_readers::read_switch(value);
    } catch (const Error&) {
        return std::nullopt;
    }
}

// Each option's values, from the weakest source to the strongest.
using Layers = std::map<std::string, std::vector<Setting>>;

// A switch that is only turned on keeps the details that a weaker source gave it, such as the proxy in `stealth`.
const Setting& winner(const OptionSpec& option, const std::vector<Setting>& given) {
    const bool is_on_or_off = option.value.form == FlagForm::Switch && option.value.placeholder.empty();
    if (!is_on_or_off || !as_switch(given.back().value).value_or(false)) return given.back();
    const auto detailed = std::find_if(given.rbegin(), given.rend(), [](const Setting& setting) {
        return !setting.value.is_null() && !as_switch(setting.value).has_value();
    });
    return detailed == given.rend() ? given.back() : *detailed;
}

void refuse_proxy_password(const OptionSpec& option, const Json& flag_value) {
    Options alone;
    option.value.read(alone, flag_value);
    if (!alone.identity.proxy || alone.identity.proxy->password.empty()) return;
    throw Error(Code::BadInput,
                "takes no password, since others can see a command line. Put the proxy in a configuration file or in "
                "BROWSER_AGENT_PROXY.");
}

void add_file(const fs::path& path, Layers& layers) {
    const std::string text = read_text_file(path);
    if (trim(text).empty()) return;
    const Json file = parse_written_json(text, path.string());
    if (!file.is_object()) throw Error(Code::BadInput, "{} must hold one JSON object of options.", path.string());
    if (number_at(file, "version", config_version) > config_version) {
        throw Error(Code::BadInput, "{} is for a newer browser-agent. Upgrade to read it.", path.string());
    }
    const auto names = option_names();
    for (const auto& [key, value] : file.items()) {
        if (key == "version") continue;
        const std::string name = nearest(key, names);
        if (ascii_lower(name) != ascii_lower(key)) {
            throw Error(Code::BadInput, "{}: there is no option {}. Did you mean \"{}\"?", path.string(),
                        in_quotes(key), name);
        }
        layers[name].push_back({value, fmt::format("{}: {}", path.string(), name)});
    }
}

}  // namespace

Settings gather_settings(const OptionSources& sources, const Environment& environment) {
    Layers layers;
    std::error_code unreadable;
    const fs::path own_file = environment.config_directory() / "config.json";
    if (fs::exists(own_file, unreadable)) add_file(own_file, layers);
    if (sources.file) add_file(*sources.file, layers);

    Settings settings;
    for (const auto& group : option_table()) {
        for (const auto& option : group.options) {
            std::vector<Setting>& given = layers[option.name];
            if (const auto text = environment.get(option.variable())) given.push_back({*text, option.variable()});
            if (const auto flag = sources.flags.find(option.name); flag != sources.flags.end()) {
                given.push_back({flag->second, "--" + option.flag()});
            }
            if (!given.empty()) settings[option.name] = winner(option, given);
        }
    }
    return settings;
}

Options load_options(const Settings& settings) {
    Options options;
    for (const auto& group : option_table()) {
        for (const auto& option : group.options) {
            const auto given = settings.find(option.name);
            if (given == settings.end() || given->second.value.is_null()) continue;
            const Setting& setting = given->second;
            const bool is_flag = setting.origin == "--" + option.flag();
            with_error_prefix(setting.origin, [&] {
                if (is_flag && option.value.is_confidential) refuse_proxy_password(option, setting.value);
                option.value.read(options, setting.value);
            });
        }
    }
    return with_backend(options, options.backend);
}

}  // namespace browser_agent
