#include "tests/base/failure.h"
#include "tests/config/user_setup.h"

namespace browser_agent {
namespace {

TEST_CASE_FIXTURE(UserSetup, "security options: --secret adds to a file's credentials and replaces its namesakes") {
    sources.flags["secret"] = Json::array({"PIN=env:A@a.test,*.b.test", "pin=vault@c.test"});
    const auto credentials =
        load_file(R"({"credentials": {"pin": {"value": "1"}, "code": {"command": ["op", "read"], "totp": true}}})")
            .credentials;
    REQUIRE(credentials.size() == 3);
    CHECK(join(credentials[0].command, " ") == "op read");
    CHECK(credentials[0].totp);
    CHECK(credentials[1].variable == "A");
    CHECK(join(texts_of(credentials[1].domains), " ") == "a.test *.b.test");
    CHECK(credentials[2].source == Credential::Source::Vault);
}

TEST_CASE_FIXTURE(UserSetup, "security options: a secret in the wrong place is refused and not repeated") {
    const auto check_refused = [](const std::string& message) {
        CHECK_MESSAGE((message.starts_with("BAD_INPUT") && !contains(message, "hunter2")), message);
    };
    for (const char* entry : {R"("hunter2")", R"(["hunter2"])", R"({"env": "hunter2!"})", R"({"value": ["hunter2"]})",
                              R"({"env": "A", "totp": "hunter2"})", R"({"vault": "hunter2"})", "[]", "{}",
                              R"({"env": "A", "value": "hunter2"})", R"({"command": "echo hunter2"})"}) {
        check_refused(failure_of([&] { return load_file(fmt::format(R"({{"credentials": {{"p": {}}}}})", entry)); }));
    }
    sources.file.reset();
    for (const char* flag : {"hunter2", "p=hunter2", "p=value:hunter2", "hunter2!=vault", "p=env:", "p=vault@"}) {
        sources.flags = {{"secret", Json::array({flag})}};
        check_refused(failure_of([&] { return load(); }));
    }
    for (const char* flag : {"p=hunter2", R"({"p": {"value": "hunter2"}})", R"({"p": {"value": "hunter2)"}) {
        sources.flags = {{"credentials", flag}};
        check_refused(failure_of([&] { return load(); }));
    }
    sources.flags = {{"credentials", write("secrets.json", R"({"p": {"value": "hunter2"}})").string()}};
    CHECK(load().credentials.at(0).value == "hunter2");
}

TEST_CASE_FIXTURE(UserSetup, "security options: domain lists take commas and repeats") {
    sources.flags["allowedDomains"] = Json::array({"a.test, b.test", "[::1]"});
    environment.variables["BROWSER_AGENT_PROHIBITED_DOMAINS"] = "c.test,d.test";
    const DomainRules rules = load_file(R"({"restrictRequests": true})").domain_rules;
    CHECK(join(texts_of(rules.allowed), " ") == "a.test b.test [::1]");
    CHECK(rules.prohibited.size() == 2);
    CHECK(rules.restrict_requests);
    sources.flags["allowedDomains"] = Json::array({""});
    CHECK_FAILS(load(), "--allowed-domains has an empty domain pattern");
    sources.flags["allowedDomains"] = Json::array({"a.test:80"});
    CHECK_FAILS(load(), "--allowed-domains is refused. The domain pattern \"a.test:80\"");
}

}  // namespace
}  // namespace browser_agent
