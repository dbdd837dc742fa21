#include "cdp/identity/user_agent.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "base/text.h"

namespace browser_agent {
namespace {

struct System {
    std::string_view token;     // In the user agent.
    std::string_view platform;  // navigator.platform
    std::string_view hint;
    std::string_view version;
    std::string_view architecture;
};

// An Android agent says Linux too, and an iPhone's says Mac, so the first match counts.
constexpr std::array<System, 7> systems{{{"Windows", "Win32", "Windows", "10.0.0", "x86"},
                                         {"iPhone", "iPhone", "iOS", "", ""},
                                         {"iPad", "iPad", "iOS", "", ""},
                                         {"Mac OS X", "MacIntel", "macOS", "15.0.0", "x86"},
                                         {"Android", "Linux armv81", "Android", "14.0.0", ""},
                                         {"CrOS", "Linux x86_64", "Chrome OS", "", "x86"},
                                         {"", "Linux x86_64", "Linux", "", "x86"}}};

struct Version {
    unsigned major = 0;
    std::string full;
};

std::optional<Version> version_after(std::string_view product, std::string_view agent) {
    const auto at = agent.find(product);
    if (at == std::string_view::npos) return std::nullopt;
    agent.remove_prefix(at + product.size());
    Version version{.full = std::string(agent.substr(0, agent.find(' ')))};
    if (std::from_chars(agent.begin(), agent.end(), version.major).ec != std::errc()) return std::nullopt;
    return version;
}

struct Brand {
    std::string name;
    Version version;
};

// Chromium adds a made-up brand, and takes its spelling and the list's order from the major version.
std::array<Brand, 3> brands_of(const std::string& agent, const Version& chromium) {
    constexpr std::string_view marks = " (:-./);=?_";
    constexpr std::array made_up_versions{8U, 99U, 24U};
    const unsigned seed = chromium.major;
    const unsigned made_up = made_up_versions.at(seed % made_up_versions.size());
    const auto edge = version_after("Edg/", agent);

    std::array<std::size_t, 3> places{0, 1, 2};
    for (unsigned turn = 0; turn < seed % 6; ++turn) std::ranges::next_permutation(places);
    std::array<Brand, 3> brands;
    brands.at(places[0]) = {fmt::format("Not{}A{}Brand", marks[seed % marks.size()], marks[(seed + 1) % marks.size()]),
                            {made_up, fmt::format("{}.0.0.0", made_up)}};
    brands.at(places[1]) = {"Chromium", chromium};
    brands.at(places[2]) = edge ? Brand{"Microsoft Edge", *edge} : Brand{"Google Chrome", chromium};
    return brands;
}

Json client_hints(const std::string& agent, const System& system, const Version& chromium) {
    Json hints{{"fullVersion", chromium.full},
               {"platform", system.hint},
               {"platformVersion", system.version},
               {"architecture", system.architecture},
               {"bitness", system.architecture.empty() ? "" : "64"},
               {"model", ""},
               {"mobile", contains(agent, "Mobile")}};
    for (const Brand& brand : brands_of(agent, chromium)) {
        hints["brands"].push_back({{"brand", brand.name}, {"version", std::to_string(brand.version.major)}});
        hints["fullVersionList"].push_back({{"brand", brand.name}, {"version", brand.version.full}});
    }
    return hints;
}

}  // namespace

std::string accepted_languages(const std::string& locale) {
    const std::string language = locale.substr(0, locale.find('-'));
    std::vector<std::string> tags{locale};
    for (const std::string tag : {language == "en" ? "en-US" : language.c_str(), "en-US", "en"}) {
        if (std::ranges::find(tags, tag) == tags.end()) tags.push_back(tag);
    }
    return join(tags, ",");
}

Json user_agent_override(const Identity& identity) {
    const std::string& agent = identity.user_agent;
    Json params{{"userAgent", agent}};  // An empty one leaves the browser's own, and its hints.
    if (!identity.locale.empty()) params["acceptLanguage"] = accepted_languages(identity.locale);
    if (agent.empty()) return params;
    const System& system =
        *std::ranges::find_if(systems, [&](const System& one) { return contains(agent, one.token); });
    params["platform"] = system.platform;
    // Other browsers send no client hints.
    if (const auto chromium = version_after("Chrome/", agent)) {
        params["userAgentMetadata"] = client_hints(agent, system, *chromium);
    }
    return params;
}

}  // namespace browser_agent
