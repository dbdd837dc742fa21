#include <doctest/doctest.h>

#include "tests/support/browsing.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Browsing, "a control that only a listener gives away is listed once and takes the click") {
    open("<div id=plain>Target</div><script>$('#plain').addEventListener('click', () => hit(1))</script>");
    CHECK(controls("Target").size() == 1);
    CHECK(code_of(click("Target")) == "ok");
    CHECK(site.hits() == "[1]");
}

}  // namespace browser_agent::testing
