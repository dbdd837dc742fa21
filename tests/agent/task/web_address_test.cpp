#include "agent/task/web_address.h"

#include <doctest/doctest.h>

#include <map>

#include "tests/base/failure.h"

namespace browser_agent {

TEST_CASE("the address in a task is found without the punctuation around it") {
    const std::map<std::string, std::string> addresses{
        {"Open https://example.com/a?b=1.", "https://example.com/a?b=1"},
        {"The price (see http://example.com/price), please", "http://example.com/price"},
        {"Read https://example.org/wiki/Tea_(drink)!", "https://example.org/wiki/Tea_(drink)"},
        {"Follow [this](https://example.com/x)", "https://example.com/x"},
        {"Go to “https://example.com/”", "https://example.com/"},
        {"Search example.com for tents", "https://example.com"},
        {"Compare example.org with https://example.net", "https://example.net"},
        {"Write to ann@example.com", ""},
        {"Upload report.zip and setup.py", ""},
        {"... () http:// ?", ""}};
    for (const auto& entry : addresses) CHECK(address_in(entry.first) == entry.second);
}

TEST_CASE("a missing scheme is https, except on this machine") {
    CHECK(web_address(" example.com/a ") == "https://example.com/a");
    CHECK(web_address("localhost:8080") == "http://localhost:8080");
    CHECK(web_address("127.0.0.1:8080/x") == "http://127.0.0.1:8080/x");
    CHECK(web_address("About:Blank") == "about:blank");
    CHECK_FAILS(web_address("javascript:1"), "NOT_PERMITTED");
    CHECK_FAILS(web_address("/cart"), "INVALID_ACTION");
}

}  // namespace browser_agent
