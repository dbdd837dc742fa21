// The backend that the variable TEST_BACKEND sends the tests through, and skipping the cases that it cannot do.
#pragma once

#include <doctest/doctest.h>

#include "cdp/browser.h"
#include "tests/support/everyday_browser.h"

namespace browser_agent::testing {

[[nodiscard]] inline Capabilities tested_capabilities() {
    Options options;
    if (tests_extension()) options.backend = BackendKind::Extension;
    return capabilities_of(options);
}

// TEST_CASE("…" * needs(&Capabilities::is_launched))
[[nodiscard]] inline doctest::skip needs(bool Capabilities::* capability) {
    return {!(tested_capabilities().*capability)};
}

}  // namespace browser_agent::testing
