#include <thread>

#include "credentials/load_secrets.h"
#include "credentials/vault/vault.h"
#include "tests/base/failure.h"
#include "tests/config/user_setup.h"

namespace browser_agent {
namespace {

constexpr std::string_view shop = "https://shop.test";

struct SecretsSetup : UserSetup {
    [[nodiscard]] Secrets secrets_from(std::string_view credentials, std::string_view start_url = shop) {
        const Options options = load_file(fmt::format(R"({{"credentials": {}}})", credentials));
        return load_secrets(options, {std::string(start_url), task}, environment, {}, Progress(120s));
    }

    [[nodiscard]] std::string default_domains(std::string_view start_url) {
        return join(secrets_from(R"({"p": {"value": "hunter2"}})", start_url).summaries().at(0).domains, " ");
    }

    std::string task;
};

TEST_CASE_FIXTURE(SecretsSetup, "secrets: placeholders are filled once, in any letter case") {
    const Secrets secrets = secrets_from(R"({"user": {"value": "{{pass}}"}, "pass": {"value": "hunter2"}})");
    CHECK(secrets.fill("{{USER}}:{{{ pass }}} {{a b}}", shop) == "{{pass}}:{hunter2} {{a b}}");
    CHECK(secrets.has_placeholder("a {{other}}"));
    CHECK_FALSE(secrets.has_placeholder("{pass}"));
    CHECK_FAILS(secrets.fill("{{other}}", shop),
                "NOT_FOUND: There is no secret {{other}}. There are: {{user}}, {{pass}}");
    CHECK(Secrets().fill("{{other}}", shop) == "{{other}}");
    CHECK_FALSE(Secrets().has_placeholder("{{other}}"));
}

TEST_CASE_FIXTURE(SecretsSetup, "secrets: each site gets its own value, and others get none") {
    const Secrets secrets = secrets_from(R"({"p": [{"value": "wide", "domains": ["*.shop.test"]},
                                                   {"value": "narrow", "domains": "admin.shop.test"}]})");
    CHECK(secrets.fill("{{p}}", "https://www.shop.test:8443") == "wide");
    CHECK(secrets.fill("{{p}}", "https://admin.shop.test") == "narrow");
    for (const char* origin : {"https://evilshop.test", "https://shop.test.evil.test", "null", "", "file://"}) {
        CHECK_FAILS(secrets.fill("{{p}}", origin), "NOT_PERMITTED");
    }
    CHECK(secrets.fill("plain", "null") == "plain");
    CHECK(secrets.summaries().size() == 1);
    CHECK_FAILS(secrets_from(R"({"p": {"value": "one"}, "P": {"value": "two"}})"), "two values");
}

TEST_CASE_FIXTURE(SecretsSetup, "secrets: plain http needs to be meant") {
    const auto* const credentials = R"({"p": {"value": "v", "domains":
        ["shop.test", "other.test", "https://www.shop.test", "http*://old.test", "*.localhost", "127.0.0.1", "127.a.test"]}})";
    const Secrets from_https = secrets_from(credentials);
    for (const char* origin : {"http://old.test", "http://a.localhost:81", "http://127.0.0.1"}) {
        CHECK(from_https.fill("{{p}}", origin) == "v");
    }
    CHECK_FAILS(from_https.fill("{{p}}", "http://shop.test"), "plain http");
    CHECK_FAILS(from_https.fill("{{p}}", "http://127.a.test"), "plain http");
    const Secrets from_http = secrets_from(credentials, "http://shop.test/");
    CHECK(from_http.fill("{{p}}", "http://shop.test") == "v");
    CHECK_FAILS(from_http.fill("{{p}}", "http://other.test"), "plain http");
    CHECK_FAILS(from_http.fill("{{p}}", "http://www.shop.test"), "NOT_PERMITTED");
}

TEST_CASE_FIXTURE(SecretsSetup, "secrets: the default domains are the start URL's site, whatever is allowed") {
    CHECK(default_domains("https://www.example.co.uk/in") == "*.example.co.uk");
    CHECK(default_domains("https://example.github.io") == "*.example.github.io");
    CHECK(default_domains("https://github.io") == "github.io");
    CHECK(default_domains("http://127.0.0.1:81") == "127.0.0.1");
    CHECK(default_domains("http://localhost") == "localhost");
    sources.flags["allowedDomains"] = "*,https://*";
    CHECK(default_domains(shop) == "*.shop.test");
    CHECK_FAILS(default_domains("about:blank"), "BAD_INPUT: The secret \"p\" has no site");
    sources.flags["allowedDomains"] = "*,a.test";
    CHECK(default_domains(shop) == "*.shop.test");
}

TEST_CASE_FIXTURE(SecretsSetup,
                  "secrets: without a start URL, the allowed domains or else the task must name one site") {
    task = "Sign in at https://www.bank.test/in, then open https://pay.bank.test.";
    CHECK(default_domains("") == "*.bank.test");
    task = "Read the payee on https://blog.test, then sign in to sparkasse.de.";
    CHECK_FAILS(default_domains(""), "the task names: *.blog.test, *.sparkasse.de. Give it domains, as in --secret p=");
    sources.flags["allowedDomains"] = "www.a.test,*.pay.a.test";
    CHECK(default_domains("") == "www.a.test *.pay.a.test");
    sources.flags["allowedDomains"] = "a.test,b.test";
    CHECK_FAILS(default_domains(""), "@DOMAIN");
}

TEST_CASE_FIXTURE(SecretsSetup, "secrets: values come from variables, an env file and commands") {
    environment.variables["A"] = "one";
    environment.variables["OPENAI_API_KEY"] = "key";
    sources.flags["envFile"] = write(".env", "B=two\nPUBLIC=three").string();
    const Secrets secrets = secrets_from(R"({"a": {"env": "A"}, "b": {"env": "B"},
        "c": {"command": ["sh", "-c", "echo $PUBLIC$A$B$OPENAI_API_KEY"]}})");
    CHECK(secrets.fill("{{a}} {{b}} {{c}}", shop) == "one two three");
}

TEST_CASE_FIXTURE(SecretsSetup, "secrets: a source that gives nothing is bad input") {
    CHECK_FAILS(secrets_from(R"({"p": {"env": "NOT_SET"}})"), "BAD_INPUT: The secret \"p\" needs the variable NOT_SET");
    CHECK_FAILS(secrets_from(R"({"p": {"command": ["true"]}})"), "BAD_INPUT: The secret \"p\" is empty");
    CHECK_FAILS(secrets_from(R"({"p": {"command": ["no-such-program"]}})"), "BAD_INPUT");
    CHECK_FAILS(secrets_from(R"({"p": {"vault": true}})"), "not in the vault");
    CHECK(failure_of([&] { return secrets_from(R"({"p": {"command": ["sh", "-c", "echo hunter2 >&2; exit 4"]}})"); }) ==
          "BAD_INPUT: The secret \"p\" cannot be read: sh exited with 4. Run the command yourself to see why.");
}

TEST_CASE_FIXTURE(SecretsSetup, "secrets: a vault entry brings its domains, unless the options give others") {
    environment.variables.emplace(vault_passphrase_variable, "open sesame");
    sources.flags["vaultFile"] = (home.path() / "own.json").string();
    Vault(load(), environment, {}).set({"p", "hunter2", {DomainPattern::parse("bank.test")}}, Progress(120s));
    const Secrets own = secrets_from(R"({"P": {"vault": true}})");
    CHECK(own.fill("{{p}}", "https://bank.test") == "hunter2");
    CHECK_FAILS(own.fill("{{p}}", shop), "NOT_PERMITTED");
    CHECK(secrets_from(R"({"p": {"vault": true, "domains": ["shop.test"]}})").fill("{{p}}", shop) == "hunter2");
}

TEST_CASE_FIXTURE(SecretsSetup, "secrets: the seed and the codes that were typed are redacted") {
    const Secrets secrets = secrets_from(
        R"({"code": {"value": "otpauth://totp/a?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ", "totp": true}})");
    const auto at = std::chrono::system_clock::from_time_t;
    CHECK(secrets.redactor().redact("287082 gezd gnbv gy3t qojq gezd gnbv gy3t qojq") == "287082 {{code}}");
    CHECK(secrets.fill("{{code}}", shop, at(59)) == "287082");
    const std::jthread typist([&] {
        for (int step = 2; step < 50; ++step) std::ignore = secrets.fill("{{code}}", shop, at(step * 30));
    });
    for (int round = 0; round < 50; ++round) CHECK(secrets.redactor().redact("287 082") == "{{code}}");
}

}  // namespace
}  // namespace browser_agent
