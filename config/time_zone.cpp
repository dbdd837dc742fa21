#include "config/time_zone.h"

#include <fstream>
#include <vector>

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"
#include "config/option_values.h"

namespace browser_agent::option_values {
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

}  // namespace browser_agent::option_values
