// Who the browser says it is: its user agent, language, time zone and place.
#include <algorithm>
#include <cctype>
#include <fstream>

#include "base/error.h"
#include "base/text.h"
#include "config/readers/readers.h"

namespace browser_agent::option_readers {
namespace {

// Its lines "Z NAME ..." define a zone, and "L ZONE NAME" another name for one.
std::vector<std::string> known_time_zones() {
    std::vector<std::string> names;
    std::ifstream database("/usr/share/zoneinfo/tzdata.zi");
    for (std::string line; std::getline(database, line);) {
        const auto words = split(line, " ");
        if (words.size() >= 3 && words[0] == "Z") names.push_back(words[1]);
        if (words.size() >= 3 && words[0] == "L") names.push_back(words[2]);
    }
    return names;
}

}  // namespace

std::string read_user_agent(const Json& value) {
    std::string agent(trim(read_text(value)));
    if (std::ranges::all_of(agent, [](char c) { return c >= ' ' && c <= '~'; })) return agent;
    throw Error(Code::BadInput, "must be one line of ASCII, as it goes into a header.");
}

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

std::string read_time_zone(const Json& value) {
    std::string name(trim(read_text(value)));
    const auto known = known_time_zones();
    if (known.empty()) return name;  // The browser brings a database of its own.
    std::string closest = nearest(name, known);
    if (ascii_lower(closest) == ascii_lower(name)) return closest;
    for (const std::string& zone : known) {
        if (ascii_lower(zone).ends_with("/" + ascii_lower(name))) closest = zone;
    }
    throw Error(Code::BadInput, "must be an IANA time zone, not {}. Did you mean \"{}\"?", in_quotes(name), closest);
}

Geolocation read_geolocation(const Json& value) {
    Json place = holds_object(value) ? read_document(value) : value;
    if (place.is_string()) {
        const auto parts = split(place.get<std::string>(), ",");
        if (parts.size() != 2) throw Error(Code::BadInput, "must look like 59.9,10.7, not {}.", to_text(value));
        place = {{"latitude", parts[0]}, {"longitude", parts[1]}};
    }
    require_keys_among(place, {"latitude", "longitude", "accuracy"});
    const auto read = [&](std::string_view key, double least, double most) {
        return with_error_prefix(key, [&] { return read_number(member(place, key), least, most); });
    };
    Geolocation geolocation{read("latitude", -90, 90), read("longitude", -180, 180)};
    if (place.contains("accuracy")) geolocation.accuracy = read("accuracy", 0, 1'000'000);
    return geolocation;
}

void read_stealth(Options& options, const Json& value) {
    options.identity.stealth = holds_object(value) || read_switch(value);
    if (!holds_object(value)) return;
    const auto add_arguments = [](Options& into, const Json& arguments) {
        std::ranges::move(read_list(arguments), std::back_inserter(into.browser_args));
    };
    std::vector<OptionSpec> keys = std::ranges::find(option_table(), "Identity", &OptionGroup::title)->options;
    std::erase_if(keys, [](const OptionSpec& key) { return key.name == "stealth"; });
    keys.push_back({"args", {.read = add_arguments}});
    std::vector<std::string> names;
    std::ranges::transform(keys, std::back_inserter(names), &OptionSpec::name);

    const Json settings = read_document(value);
    require_keys_among(settings, names);
    for (const OptionSpec& key : keys) {
        const Json& setting = member(settings, key.name);
        if (!setting.is_null()) with_error_prefix(key.name, [&] { key.value.read(options, setting); });
    }
}

}  // namespace browser_agent::option_readers
