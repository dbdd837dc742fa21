// Why a job failed, told from the facts in its result and never from its words.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/json_fwd.h"

namespace browser_agent {

enum class Cause : std::uint8_t {
    // Any other row would have met these too.
    SiteDown,
    Login,
    Browser,
    Model,
    // These may be the row's own.
    StartPage,
    ServerError,
    GaveUp,
    Overruled,
    Mismatch,
    Stuck,
    Timeout,
    Budget,
    HeldBack,
    Other,
};

// For a result without success, of any version.
[[nodiscard]] Cause cause_of(const Json& result);
[[nodiscard]] inline bool is_common_to_rows(Cause cause) {
    return cause <= Cause::Model;
}
// As in "The site is down".
[[nodiscard]] std::string_view words_for(Cause cause);

// The origin of the job's start page. Empty if it had none.
[[nodiscard]] std::string start_site_of(const Json& result);

// Whether the job failed, and may have done its task all the same.
[[nodiscard]] bool is_in_doubt(const Json& result);

}  // namespace browser_agent
