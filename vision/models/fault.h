// What went wrong with a call, in the terms that decide what to do next.
#pragma once

#include <optional>
#include <string>

#include "base/json_fwd.h"
#include "base/net/http.h"

namespace browser_agent {

enum class FaultKind : std::uint8_t {
    Passing,
    RateLimited,
    Unreachable,
    TimedOut,
    TooLarge,
    Untrusted,
    RefusedKey,
    EmptyAccount,
    RefusedAccount,  // For its region, its billing or its standing.
    Overflow,
    OutOfMemory,
    BadPicture,  // This one, and not pictures as such.
    Filtered,    // A content filter stopped the prompt.
    NotFound,
    Rejected,  // Something in the request, perhaps an extra.
    Lasting,
};

struct Fault {
    FaultKind kind = FaultKind::Passing;
    std::string reason;  // The server's own words, which may hold the key.
    std::optional<Duration> retry_after;
};

// Nothing if the response is a success, whose JSON is `body`. The makers' errors are alike enough for one reader.
[[nodiscard]] std::optional<Fault> find_fault(const HttpResponse& response, const Json& body);

}  // namespace browser_agent
