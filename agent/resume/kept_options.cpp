#include "agent/resume/kept_options.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/net/url.h"
#include "base/os/files.h"
#include "base/text.h"
#include "config/credential.h"
#include "config/option_table.h"

namespace browser_agent {
namespace {

// These say how a run begins, or how one call of the program prints.
constexpr std::array never_kept{"startUrl", "initialActions", "json", "logLevel"};
constexpr std::array limits{"allowedDomains", "prohibitedDomains", "restrictRequests",
                            "confirm",        "maxTokens",         "maxCost"};
// They belong to the provider of `model`.
constexpr std::array of_provider{"baseUrl", "apiKey"};

bool is_among(const auto& names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

std::vector<const OptionSpec*> all_options() {
    std::vector<const OptionSpec*> all;
    for (const OptionGroup& group : option_table()) {
        for (const OptionSpec& option : group.options) all.push_back(&option);
    }
    return all;
}

// Empty for a flag or a variable.
fs::path file_of(const Setting& setting, const std::string& name) {
    const std::string ending = ": " + name;
    return setting.origin.ends_with(ending) ? setting.origin.substr(0, setting.origin.size() - ending.size()) : "";
}

// A switch, or a server's address with nothing before or after it.
bool is_bare(const Json& value) {
    if (!value.is_string()) return value.is_boolean();
    const auto& text = value.get_ref<const std::string&>();
    const auto url = Url::parse(text);
    return text == "true" || text == "false" || text == "auto" ||
           (url && (text == url->origin() || text == url->origin() + "/"));
}

bool may_hold_secret(const OptionSpec& option, const Json& value, const Redactor& redactor) {
    if (option.value.is_confidential && !is_bare(value)) return true;
    const std::string text = to_text(value);
    if (option.name == "credentials" && (contains(text, "\"value\"") || contains(text, "\"command\""))) return true;
    if (option.name == "baseUrl" && text.find_first_of("?@") != std::string::npos) return true;
    return redactor.redact_json(value) != value;
}

void make_absolute(Json& value) {
    for (Json& item : value) {
        const std::string text = item.is_string() ? item.get<std::string>() : "";
        if (!text.empty() && !trim(text).starts_with('{') && !trim(text).starts_with('[')) item = fs::absolute(text);
    }
}

std::string provider_in(const Settings& settings) {
    const auto model = settings.find("model");
    if (model == settings.end() || !model->second.value.is_string()) return "";
    const auto& name = model->second.value.get_ref<const std::string&>();
    return name.substr(0, name.find('/'));
}

// From where the run had it, or else from wherever this call has it.
Setting look_up_again(const OptionSpec& option, const Json& place, const Settings& now,
                      const Environment& environment) {
    const fs::path file = text_at(place, "file");
    if (std::error_code absent; !file.empty() && fs::is_regular_file(file, absent)) {
        const Settings there = gather_settings({.file = file}, environment);
        if (const auto found = there.find(option.name); found != there.end()) return found->second;
    }
    if (const auto found = now.find(option.name); found != now.end()) return found->second;
    throw Error(Code::BadInput,
                "The run had {} from {}. Its folder does not keep that, as it may hold a secret. Give it again, with "
                "--{}, {} or --config.",
                option.name, file.empty() ? text_at(place, "origin") : file.string(), option.flag(), option.variable());
}

// A secret that was dropped would no longer be redacted from what the run has stored.
void add_other_secrets(const Json& kept, Json& given) {
    const auto name_in = [](const Json& reference) {
        const std::string text = reference.is_string() ? reference.get<std::string>() : "";
        return text.substr(0, text.find('='));
    };
    Json all = Json::array();
    for (const Json& reference : given) all.push_back(reference);
    for (const Json& reference : kept) {
        const auto is_same = [&](const Json& other) { return same_secret_name(name_in(other), name_in(reference)); };
        if (std::ranges::none_of(all, is_same)) all.push_back(reference);
    }
    given = std::move(all);
}

}  // namespace

Json options_to_keep(const GivenOptions& given, const Redactor& redactor) {
    Json kept{{"configFile", given.config_file.empty() ? fs::path() : real_path(given.config_file)},
              {"values", Json::object()},
              {"withheld", Json::object()}};
    for (const OptionSpec* option : all_options()) {
        const auto found = given.settings.find(option->name);
        if (found == given.settings.end() || is_among(never_kept, option->name)) continue;
        const Setting& setting = found->second;
        if (setting.value.is_null() || !may_hold_secret(*option, setting.value, redactor)) {
            kept["values"][option->name] = setting.value;
        } else if (const fs::path file = file_of(setting, option->name); !file.empty()) {
            kept["withheld"][option->name] = {{"file", fs::absolute(file)}};
        } else {
            kept["withheld"][option->name] = {{"origin", setting.origin}};
        }
    }
    return kept;
}

GivenOptions with_absolute_paths(GivenOptions given) {
    for (const OptionSpec* option : all_options()) {
        const auto found = given.settings.find(option->name);
        if (found == given.settings.end()) continue;
        Setting& setting = found->second;
        if (const fs::path file = file_of(setting, option->name); !file.empty())
            setting.origin = fmt::format("{}: {}", fs::absolute(file).string(), option->name);
        const std::string& placeholder = option->value.placeholder;
        const bool is_on_path = option->name == "browserPath" && !contains(to_text(setting.value), "/");
        const bool names_file =
            placeholder == "JSON|FILE" ? setting.value.is_string() : placeholder == "PATH" || placeholder == "FILE";
        if (names_file && !is_on_path) make_absolute(setting.value);
    }
    if (!given.config_file.empty()) given.config_file = fs::absolute(given.config_file);
    return given;
}

GivenOptions with_kept_options(GivenOptions now, const Json& kept, const Environment& environment) {
    const fs::path own_config = text_at(kept, "configFile");
    const bool has_new_config = !now.config_file.empty() && real_path(now.config_file) != own_config;
    const auto wins = [&](const std::string& name) {
        const auto found = now.settings.find(name);
        return found != now.settings.end() && (found->second.origin.starts_with("--") ||
                                               (has_new_config && file_of(found->second, name) == now.config_file));
    };
    const Json& values = member(kept, "values");
    const std::string model = text_at(values, "model");
    const std::string provider_now = provider_in(now.settings);
    const bool is_other_provider =
        !model.empty() && !provider_now.empty() && model.substr(0, model.find('/')) != provider_now;
    const bool changes_provider = is_other_provider && wins("model");

    for (const OptionSpec* option : all_options()) {
        const std::string& name = option->name;
        if (name == "secret" && wins(name)) add_other_secrets(member(values, name), now.settings.at(name).value);
        if (wins(name)) continue;
        if (name == "backend" && (wins("headless") || wins("cdpUrl"))) continue;
        // One provider's key must not go to another's address.
        if (is_among(of_provider, name) && changes_provider) continue;
        if (is_among(of_provider, name) && is_other_provider) now.settings.erase(name);
        const Json& place = member(member(kept, "withheld"), name);
        const bool is_replaced = name == "credentials" && wins("secret") && !fs::exists(text_at(place, "file"));
        if (values.contains(name)) {
            now.settings[name] = {values[name], "The run's option " + name};
        } else if (!place.is_null() && !is_replaced) {
            now.settings[name] = look_up_again(*option, place, now.settings, environment);
        }
    }
    if (now.config_file.empty()) now.config_file = own_config;
    return now;
}

std::vector<std::string> add_kept_limits(GivenOptions& now, const Json& kept) {
    std::vector<std::string> left_out;
    const Json& values = member(kept, "values");
    for (const OptionSpec* option : all_options()) {
        const std::string& name = option->name;
        if (now.settings.contains(name)) continue;
        if (values.contains(name) && is_among(limits, name)) {
            now.settings[name] = {values[name], "The run's option " + name};
        } else if (values.contains(name) || member(kept, "withheld").contains(name)) {
            left_out.push_back(name);
        }
    }
    return left_out;
}

}  // namespace browser_agent
