#include "credentials/vault/vault.h"

#include <deque>
#include <thread>

#include "tests/base/failure.h"
#include "tests/config/user_setup.h"

namespace browser_agent {
namespace {

struct VaultSetup : UserSetup {
    [[nodiscard]] Vault open(const std::string& passphrase = "open sesame") const {
        Environment unattended = environment;
        unattended.variables.emplace(vault_passphrase_variable, passphrase);
        return {Options(), unattended, {}};
    }

    [[nodiscard]] Vault open_answering(std::deque<std::string> answers) const {
        return {Options(), environment, [answers](std::string_view, const Progress&) mutable {
                    REQUIRE_FALSE(answers.empty());
                    std::string answer = answers.front();
                    answers.pop_front();
                    return answer;
                }};
    }

    Progress progress{120s};
};

TEST_CASE_FIXTURE(VaultSetup, "vault: entries are set, replaced, listed and removed") {
    Vault vault = open();
    vault.set({"password", "old", {DomainPattern::parse("a.test")}}, progress);
    vault.set({"password", "for b", {DomainPattern::parse("*.b.test")}}, progress);
    vault.set({"Password", "hunter2", {DomainPattern::parse("a.test")}}, progress);
    const auto entries = open().list(progress);
    REQUIRE(entries.size() == 2);
    CHECK(entries[0].domains.at(0).text() == "*.b.test");
    CHECK(entries[1].value == "hunter2");
    CHECK(fs::status(vault.path()).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    CHECK_FALSE(contains(from_base64(text_at(*parse_json(read_file(vault.path())), "data")).value(), "hunter2"));
    CHECK(vault.remove("PASSWORD", progress) == 2);
    CHECK(vault.list(progress).empty());
}

TEST_CASE_FIXTURE(VaultSetup, "vault: a wrong passphrase or a damaged file is reported and changes nothing") {
    open().set({"password", "hunter2"}, progress);
    const fs::path path = open().path();
    const std::string sound = read_file(path);
    CHECK_FAILS(open("wrong").set({"other", "value"}, progress), "passphrase is wrong");
    CHECK(read_file(path) == sound);

    const auto check_refused = [&](const std::string& file, std::string_view words) {
        write_atomically(path, file, Readers::OwnerOnly, Durability::Cached);
        CHECK_FAILS(open().set({"other", "value"}, progress), words);
        CHECK(read_file(path) == file);
    };
    const auto with = [&](const char* key, const Json& value) {
        Json envelope = *parse_json(sound);
        envelope[key] = value;
        return to_text(envelope);
    };
    check_refused("", "damaged");
    check_refused(sound.substr(0, sound.size() / 2), "damaged");
    check_refused(with("memoryMiB", 1'000'000), "damaged");
    check_refused(with("passes", 1e12), "damaged");
    check_refused(with("salt", "AAAA"), "damaged");
    check_refused(with("passes", 1), "altered");
    check_refused(with("version", 2), "newer");
}

TEST_CASE_FIXTURE(VaultSetup, "vault: an unusable entry makes no file") {
    CHECK_FAILS(open().set({"two words", "value"}, progress), "name");
    CHECK_FAILS(open().set({"password", ""}, progress), "empty");
    CHECK_FAILS(open().set({"password", "caf\xE9"}, progress), "UTF-8");
    CHECK_FAILS(open().set({.name = "code", .value = "123456", .totp = true}, progress), "not a seed");
    CHECK_FALSE(fs::exists(open().path()));
}

TEST_CASE_FIXTURE(VaultSetup, "vault: the passphrase is asked for when needed, twice for a new vault") {
    CHECK(open_answering({}).list(progress).empty());
    CHECK_FAILS(open_answering({"one", "two"}).set({"password", "value"}, progress), "differ");
    open_answering({"one", "one"}).set({"password", "value"}, progress);
    CHECK(open_answering({"one"}).remove("other", progress) == 0);
    CHECK_FAILS(Vault(Options(), environment, {}).list(progress), vault_passphrase_variable);
}

TEST_CASE_FIXTURE(VaultSetup, "vault: concurrent writers lose nothing") {
    {
        const std::jthread first([&] { open().set({"first", "value"}, progress); });
        const std::jthread second([&] { open().set({"second", "value"}, progress); });
    }
    CHECK(open().list(progress).size() == 2);
}

}  // namespace
}  // namespace browser_agent
