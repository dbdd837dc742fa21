#include "config/identity_options.h"

#include <algorithm>
#include <cctype>

#include "base/error.h"
#include "base/text.h"
#include "config/option_values.h"
#include "config/proxy_value.h"
#include "config/time_zone.h"

namespace browser_agent {
namespace {

using namespace option_values;

bool is_object_text(const Json& value) {
    return value.is_string() && trim(value.get<std::string>()).starts_with('{');
}

std::string read_user_agent(const Json& value) {
    std::string agent(trim(read_text(value)));
    if (std::ranges::all_of(agent, [](char c) { return c >= ' ' && c <= '~'; })) return agent;
    throw Error(Code::BadInput, "must be one line of ASCII, as it goes into a header.");
}

// "de_de.UTF-8" gives "de-DE".
std::string read_locale(const Json& value) {
    const std::string text = ascii_lower(read_text(value));
    auto parts = split(text.substr(0, text.find('.')), "-_");
    const auto is_subtag = [](const std::string& part) {
        return part.size() >= 2 && part.size() <= 8 &&
               std::ranges::all_of(part, [](unsigned char c) { return std::isalnum(c) != 0; });
    };
    if (parts.empty() || parts[0].size() > 3 || !std::ranges::all_of(parts, is_subtag)) {
        throw Error(Code::BadInput, "must be one language tag such as de-DE, not {}.", to_text(value));
    }
    for (std::size_t i = 1; i < parts.size(); ++i) {
        const auto capitalise = [&](std::size_t at) { parts[i][at] = static_cast<char>(std::toupper(parts[i][at])); };
        const bool is_region = parts[i].size() == 2;
        const bool is_script = parts[i].size() == 4;
        if (is_region || is_script) capitalise(0);
        if (is_region) capitalise(1);
    }
    return join(parts, "-");
}

Geolocation read_geolocation(const Json& value) {
    Json place = is_object_text(value) ? read_document(value) : value;
    if (place.is_string()) {
        const auto parts = split(place.get<std::string>(), ",");
        if (parts.size() != 2) throw Error(Code::BadInput, "must look like 59.9,10.7, not {}.", to_text(value));
        place = {{"latitude", parts[0]}, {"longitude", parts[1]}};
    }
    require_keys_among(place, {"latitude", "longitude", "accuracy"});
    const auto read = [&](std::string_view key, double least, double most) {
        try {
            return read_number(member(place, key), least, most);
        } catch (const Error& error) {
            throw Error(Code::BadInput, "{} {}", key, error.what());
        }
    };
    Geolocation geolocation{read("latitude", -90, 90), read("longitude", -180, 180)};
    if (place.contains("accuracy")) geolocation.accuracy = read("accuracy", 0, 1'000'000);
    return geolocation;
}

Json read_http_credentials(const Json& value) {
    const Json document = read_document(value);
    Json entries = document.is_array() ? document : Json::array({document});
    for (const Json& entry : entries) {
        require_keys_among(entry, {"username", "password"});
        const std::string password = text_at(entry, "password");
        if (!member(entry, "username").is_string() || !password.starts_with("{{") || !password.ends_with("}}")) {
            throw Error(Code::BadInput, "needs a \"username\", and as \"password\" a secret's placeholder such as {}.",
                        "\"{{wiki}}\"");
        }
    }
    return entries;
}

template <typename Member, typename Reader>
OptionValue trait(Member Identity::* member, std::string placeholder, Reader read) {
    return {FlagForm::Value, std::move(placeholder), "",
            [member, read](Options& options, const Json& value) { options.identity.*member = read(value); }};
}

// Options of their own, and keys of `stealth` too.
std::vector<OptionSpec> traits() {
    const auto read_scale = [](const Json& value) { return read_number(value, 0.5, 4); };
    const auto ignore_https_errors = [](Options& options, const Json& value) {
        options.identity.ignore_https_errors = read_switch(value);
    };
    return {{"userAgent", trait(&Identity::user_agent, "TEXT", read_user_agent),
             "The user agent. The client hints follow it."},
            {"locale", trait(&Identity::locale, "TAG", read_locale), "The language and formats, such as de-DE."},
            {"timezone", trait(&Identity::timezone, "ZONE", read_time_zone), "The time zone, such as Europe/Berlin."},
            {"geolocation", trait(&Identity::geolocation, "LATITUDE,LONGITUDE", read_geolocation),
             "The position that pages get, without a prompt."},
            {"deviceScaleFactor", trait(&Identity::device_scale_factor, "N", read_scale),
             "Device pixels to a CSS pixel, from 0.5 to 4. Pictures keep the viewport's size."},
            {"proxy", trait(&Identity::proxy, "URL|JSON", read_proxy),
             "An HTTP or SOCKS proxy for the browser. A flag may not hold its password."},
            {"ignoreHTTPSErrors",
             {FlagForm::Switch, "", "false", ignore_https_errors},
             "Accept any certificate, which lets anyone on the way read and change pages."}};
}

void read_stealth(Options& options, const Json& value) {
    if (!value.is_object() && !is_object_text(value)) {
        options.identity.stealth = read_switch(value);
        return;
    }
    const auto add_arguments = [](Options& into, const Json& arguments) {
        std::ranges::move(read_list(arguments), std::back_inserter(into.browser_args));
    };
    auto keys = traits();
    keys.push_back({"args", {.read = add_arguments}});
    std::vector<std::string> names;
    std::ranges::transform(keys, std::back_inserter(names), &OptionSpec::name);

    const Json settings = read_document(value);
    require_keys_among(settings, names);
    options.identity.stealth = true;
    for (const OptionSpec& key : keys) {
        try {
            if (const Json& setting = member(settings, key.name); !setting.is_null()) key.value.read(options, setting);
        } catch (const Error& error) {
            throw Error(Code::BadInput, "{} {}", key.name, error.what());
        }
    }
}

}  // namespace

OptionGroup identity_options() {
    // First, so that an option of its own wins over the same key in the object.
    OptionGroup group{"Identity",
                      {{"stealth",
                        {FlagForm::Switch, "", "false", read_stealth},
                        "Look like a browser that a person uses. In a file, also an object of the next seven options "
                        "and `args`."}}};
    std::ranges::move(traits(), std::back_inserter(group.options));
    group.options.push_back({"httpCredentials", custom(&Options::http_credentials, "JSON|FILE", read_http_credentials),
                             "User names and secrets for sites that ask with HTTP authentication."});
    return group;
}

void refuse_password_in_flag(const OptionSpec& option, const Json& value) {
    if (option.name != "proxy" && option.name != "stealth") return;
    Options alone;
    option.value.read(alone, value);
    if (!alone.identity.proxy || alone.identity.proxy->password.empty()) return;
    throw Error(Code::BadInput,
                "takes no password, since others can see a command line. Put the proxy in a configuration file or in "
                "BROWSER_AGENT_PROXY.");
}

}  // namespace browser_agent
