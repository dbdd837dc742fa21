#include "base/lazy_library.h"

#include <doctest/doctest.h>

#include <string_view>

#include "base/error.h"
#include "base/lazy_curl.h"

namespace browser_agent::testing {

TEST_CASE("a lazy function is called as the C function is") {
    CHECK(curl_getdate("Thu, 01 Jan 1970 00:01:00 GMT", nullptr) == 60);
}

TEST_CASE("a library or a function that is missing is named") {
    static constexpr std::string_view absent = "libabsent.so.1";
    const LazyFunction<int()> of_absent_library(absent, "anything");
    const LazyFunction<int()> absent_function(embedded::curl_soname, "curl_no_such_thing");
    CHECK_THROWS_WITH_AS(of_absent_library(), doctest::Contains("Cannot load libabsent.so.1"), Error);
    CHECK_THROWS_WITH_AS(absent_function(), doctest::Contains("curl_no_such_thing"), Error);
}

}  // namespace browser_agent::testing
