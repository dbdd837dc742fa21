#include "credentials/sites.h"

#include <doctest/doctest.h>

#include "credentials/address_logins.h"
#include "tests/config/dice.h"

namespace browser_agent {

TEST_CASE("sites: a text names addresses with and without a scheme") {
    const auto named = [](std::string_view text) { return join(addresses_named_in(text), " "); };
    CHECK(named("Read (https://blog.test/a), then sparkasse.de.") == "https://blog.test/a https://sparkasse.de");
    CHECK(named("On localhost:3000/in, 10.0.0.7 or [::1]:81") ==
          "http://localhost:3000/in http://10.0.0.7 http://[::1]:81");
    CHECK(named("Pay 10.5 for 2 of report.zip, data.csv and ann@example.com.It is version 1.2.3").empty());
    CHECK(named("Open the page.It has /localhost").empty());
}

TEST_CASE("sites: any password in an address is redacted, and comes back whole") {
    Dice dice(14);
    for (int round = 0; round < 200; ++round) {
        const std::string password = "Q" + dice.text("aZ7@:/?#% &é", 4, 12) + "x";
        const std::string address = "https://ann:" + percent_encoded(password) + "@shop.test/in?to=a@b";
        Secrets secrets;
        protect_password_in(address, secrets);
        const std::string told = secrets.redactor().redact(address);
        CHECK(told == "https://ann:{{address-password}}@shop.test/in?to=a@b");
        CHECK(with_login_filled(told, secrets) == address);
        CHECK(without_password(address) == "https://ann@shop.test/in?to=a@b");
    }
}

TEST_CASE("sites: two passwords in addresses get two names") {
    Secrets secrets;
    for (const char* address : {"http://a:first@a.test", "http://a:second@a.test", "http://a:first@a.test"})
        protect_password_in(address, secrets);
    CHECK(secrets.redactor().redact("first second") == "{{address-password}} {{address-password-2}}");
}

}  // namespace browser_agent
