#include "cdp/storage/login_merge.h"

#include <doctest/doctest.h>

#include <future>
#include <random>

#include "base/os/scratch_directory.h"
#include "cdp/storage/login_file.h"

namespace browser_agent {
namespace {

constexpr const char* shop = "https://shop.test";

// The same name and value as a cookie, in both storages and as a database. An empty value stands for none.
StorageState state_of(const StoredItems& items, const std::string& host = "shop.test") {
    StorageState state;
    for (const auto& [name, value] : items) {
        if (value.empty()) continue;
        OriginState& stored = state.origins["https://" + host];
        state.cookies.push_back({.name = name, .value = value, .domain = host});
        stored.local[name] = stored.session[name] = value;
        stored.databases.push_back({{"name", name}, {"version", value.front()}, {"stores", Json::array()}});
    }
    return state;
}

std::string sorted_text(StorageState state) {
    std::ranges::sort(state.cookies, {}, &Cookie::name);
    for (auto& [origin, stored] : state.origins) std::sort(stored.databases.begin(), stored.databases.end());
    return state.text();
}

struct Saving {
    ScratchDirectory folder{fs::temp_directory_path()};
    Options options{.save_storage_state = folder.path() / "login.json"};
    Progress progress{2min};

    [[nodiscard]] std::string text() const { return read_file(options.save_storage_state); }
    void write(const std::string& content) const { write_atomically(options.save_storage_state, content); }
};

TEST_CASE("login merge: each entry follows the run if the run changed it, and else the file") {
    struct Case {
        std::string before, after, saved, merged;
    };
    const std::vector<Case> cases{{"", "", "x", "x"}, {"a", "a", "b", "b"}, {"a", "a", "", ""},  {"a", "a", "a", "a"},
                                  {"", "b", "", "b"}, {"a", "b", "a", "b"}, {"a", "b", "", "b"}, {"a", "b", "c", "b"},
                                  {"a", "", "a", ""}, {"a", "", "b", "b"},  {"", "b", "c", "b"}, {"a", "", "", ""}};
    std::mt19937 random(7);
    for (int round = 0; round < 300; ++round) {
        StoredItems before;
        StoredItems after;
        StoredItems saved;
        StoredItems merged;
        for (const char* name : {"one", "two", "three"}) {
            const Case& drawn = cases[random() % cases.size()];
            before[name] = drawn.before;
            after[name] = drawn.after;
            saved[name] = drawn.saved;
            merged[name] = drawn.merged;
        }
        REQUIRE(sorted_text(with_changes(state_of(saved), state_of(before), state_of(after))) ==
                sorted_text(state_of(merged)));
    }
}

TEST_CASE("login merge: a longer life is saved only for the value that it was given to") {
    const StorageState before = state_of({{"sid", "a"}});
    StorageState after = before;
    after.cookies[0].expires = 4e9;
    CHECK(with_changes(before, before, after).cookies == after.cookies);
    CHECK(with_changes(state_of({{"sid", "b"}}), before, after).cookies.at(0).value == "b");
    CHECK(with_changes({}, before, after).cookies.empty());
}

TEST_CASE("login merge: a login from elsewhere replaces the sites that it was used on, and no others") {
    const StorageState ann = state_of({{"sid", "ann"}, {"remember", "ann"}});
    const StorageState bob = state_of({{"sid", "bob"}});
    CHECK(with_copy_of(ann, bob, {"shop.test"}).text() == bob.text());
    CHECK(with_copy_of(ann, bob, {"op.test"}).text() == ann.text());
    const StorageState both = with_copy_of(ann, state_of({{"sid", "bob"}}, "bank.test"), {});
    CHECK(both.cookies.size() == 3);
    CHECK(both.origins.at(shop).local == ann.origins.at(shop).local);
}

TEST_CASE_FIXTURE(Saving, "login file: writers side by side lose nothing, and leave no lock") {
    std::vector<std::future<void>> writers;
    writers.reserve(16);
    for (int number = 0; number < 16; ++number) {
        writers.push_back(std::async(std::launch::async, [this, number] {
            LoginFile(options).update({.after = state_of({{std::to_string(number), "v"}})}, progress);
        }));
    }
    for (auto& writer : writers) writer.get();
    CHECK(StorageState::parse(text(), "").cookies.size() == 16);
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE_FIXTURE(Saving, "login file: a login from elsewhere does not go over one that was saved meanwhile") {
    options.storage_state = folder.path() / "seed.json";
    const StorageState seed = state_of({{"sid", "old"}});
    LoginFile file(options);
    write(state_of({{"sid", "new"}}).text());
    file.update({seed, seed, {"shop.test"}}, progress);
    CHECK(text() == state_of({{"sid", "new"}}).text());
}

TEST_CASE_FIXTURE(Saving, "login file: what has taken its place during the run is kept") {
    LoginFile file(options);
    write(R"({"name": "mine"})");
    CHECK_THROWS_AS(file.update({.after = state_of({{"sid", "a"}})}, progress), Error);
    CHECK(text() == R"({"name": "mine"})");
}

}  // namespace
}  // namespace browser_agent
