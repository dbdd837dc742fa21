// Who the browser says it is, how its input moves, and what is filmed of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/progress.h"

namespace browser_agent {

struct Geolocation {
    double latitude = 0;
    double longitude = 0;
    double accuracy = 50;  // In metres.
};

struct Proxy {
    std::string server;
    std::string username;
    std::string password;
    std::vector<std::string> bypass;
};

struct Identity {
    bool stealth = false;
    std::string user_agent;
    std::string locale;
    std::string timezone;
    std::optional<Geolocation> geolocation;
    std::optional<Proxy> proxy;
    std::optional<double> device_scale_factor;
    bool ignore_https_errors = false;
};

struct DelayRange {
    Duration shortest;
    Duration longest;
};

struct HumanManner {
    DelayRange typing_delay{40ms, 120ms};
    double click_jitter = 3;  // In CSS pixels.
    DelayRange action_delay{200ms, 800ms};
    bool mouse_movement = true;
};

struct VideoSettings {
    std::string folder;  // Empty if nothing is filmed.
    bool plain = false;
    bool skips_model_waits = false;
};

}  // namespace browser_agent
