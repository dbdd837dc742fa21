// What `report` makes of folders that are moved, damaged or a stranger's.
#include <doctest/doctest.h>
#include <sys/stat.h>

#include <random>

#include "cli/report/media.h"
#include "cli/report/report.h"
#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

const std::string jpeg = "\xFF\xD8\xFF pixels";
const std::string webm = "\x1A\x45\xDF\xA3\x9F\x42\x82\x84webm frames";

const std::string events = R"({"type":"run_start","version":1,"task":"Buy tea","runDir":"/old/runs/first"}
{"type":"observation","step":1,"url":"https://shop.example/","text":"Shop"}
{"type":"model_call","step":1,"purpose":"step","durationMs":300,"usage":{"inputTokens":90,"costUsd":0.5,"calls":1}}
{"type":"decision","step":1,"goal":"Pay","screenshot":"elsewhere.jpg","actions":[{"action":"click"}]}
{"type":"action_start","step":1,"words":"click","target":[{"x":1,"y":2,"box":{"x":0,"y":0,"width":4,"height":4}}]}
{"type":"action","step":1,"words":"click","action":{"ok":true,"output":"Clicked."},"atMs":700}
)";

struct Folder : Program {
    Folder() { write("runs/first/events.jsonl", events); }

    // The data in the page that is written for the folder.
    [[nodiscard]] Json story() const {
        const std::string page = read_file(write_report(folder, {}, Log()));
        const std::string_view opening = R"(type="application/json">)";
        const std::size_t start = page.find(opening) + opening.size();
        return Json::parse(page.substr(start, page.find("</script", start) - start));
    }
    [[nodiscard]] std::string notices() const { return to_text(story().at("notices")); }
    void name_video(const std::string& path) const {
        const Json steps = Json::array({{{"step", 1}, {"seconds", 0.5}}});
        write("runs/first/video.json", to_text({{"version", 1}, {"path", path}, {"steps", steps}}));
    }

    fs::path folder = home() / "runs/first";
};

}  // namespace

TEST_CASE_FIXTURE(Folder, "a report of a run without an end adds up its events, less a torn last line") {
    write("runs/first/events.jsonl", events + R"({"type":"model_call","step":2,"usage":{"inputT)");
    const Json told = story();
    CHECK(told.at("ending").is_null());
    CHECK(told.at("usage").at("costUsd") == 0.5);
    CHECK(told.at("durationMs") == 700);
    CHECK(told.at("modelMs") == 300);
    CHECK(told.at("steps").size() == 1);
    CHECK_HOLDS(notices(), "One line of events.jsonl is damaged");
}

TEST_CASE_FIXTURE(Folder, "a report takes from the result what the events lack") {
    write("runs/first/result.json", R"({"version": 1, "task": "Buy tea", "stopReason": "done", "result": {"cups": 2},
        "downloads": ["/home/ann/runs/first/downloads/bill.pdf"],
        "steps": [{"goal": "Order", "actions": [{"action": "back", "ok": false, "error": {"code": "NOT_FOUND"}}]}]})");
    CHECK(story().at("ending").at("result") == "{\n  \"cups\": 2\n}");
    CHECK(story().at("ending").at("downloads") == Json::array({"bill.pdf"}));
    fs::remove(folder / "events.jsonl");
    const Json step = story().at("steps").at(0);
    CHECK(step.at("decision").at("goal") == "Order");
    CHECK(step.at("actions").at(0).at("outcome").at("code") == "NOT_FOUND");
}

TEST_CASE_FIXTURE(Folder, "a report takes pictures from the folder alone, and follows no link or pipe") {
    const std::string outside = write("elsewhere.jpg", jpeg);
    const auto picture = [&] { return text_at(story().at("steps").at(0), "picture"); };
    write("runs/first/elsewhere.jpg", jpeg);
    fs::create_symlink(outside, folder / "step-001.jpg");
    fs::create_symlink(outside, folder / "report.html");
    REQUIRE(mkfifo((folder / "final.png").c_str(), 0600) == 0);
    REQUIRE(mkfifo((folder / "result.json").c_str(), 0600) == 0);
    CHECK(picture().empty());
    CHECK(read_file(outside) == jpeg);

    fs::remove(folder / "step-001.jpg");
    write("runs/first/step-001.jpg", "<svg onload=alert(1)>");
    CHECK(picture().empty());
    write("runs/first/step-001.jpg", jpeg);
    CHECK(picture() == "data:image/jpeg;base64," + to_base64(jpeg));
    fs::resize_file(folder / "step-001.jpg", most_media_bytes + 1);
    CHECK_HOLDS(notices(), "past the limit of 64 MiB");
}

TEST_CASE_FIXTURE(Folder, "a report embeds a video only if it is a WebM within the limit") {
    name_video(write("diary.webm", "Dear diary"));
    CHECK(story().at("video").is_null());
    CHECK_HOLDS(notices(), "is no WebM");

    name_video(write("film.webm", webm));
    CHECK(story().at("video").at("base64") == to_base64(webm));
    CHECK(story().at("video").at("chapters").at(0).at("seconds") == 0.5);
    fs::resize_file(home() / "film.webm", most_media_bytes + 1);
    CHECK(story().at("video").is_null());
    CHECK_HOLDS(notices(), "larger than the limit of 64 MiB");
}

TEST_CASE_FIXTURE(Folder, "a report finds a video that moved along with the folder, or into it") {
    name_video("/old/videos/film.webm");
    CHECK_HOLDS(notices(), "Copy it into the run's folder");
    write("videos/film.webm", webm);
    CHECK(story().at("video").is_object());
    fs::rename(home() / "videos/film.webm", folder / "film.webm");
    CHECK(story().at("video").is_object());
}

TEST_CASE_FIXTURE(Folder, "report prints where it wrote, and says what is wrong with a path") {
    CHECK(call({"report", "runs/first/"}).output == (folder / "report.html").string() + "\n");
    CHECK(call({"report", "runs/first/events.jsonl", "--output", "out/tea.html"}).status == 0);
    CHECK(read_file(home() / "out/tea.html") == read_file(folder / "report.html"));

    write("runs/newer/events.jsonl", R"({"type":"run_start","version":2})");
    write("junk/events.jsonl", "\x01\x02");
    const std::map<std::string, std::string> complaints{{"absent", "Cannot read absent"},
                                                        {"runs", "such as runs/newer"},
                                                        {"runs/newer", "newer browser-agent"},
                                                        {"junk", "no events.jsonl or result.json that can be read"}};
    for (const auto& [path, complaint] : complaints) {
        const Run refused = call({"report", path});
        const std::string& expected = complaint;
        CHECK(refused.status == 2);
        CHECK_HOLDS(refused.messages, expected);
    }
}

TEST_CASE_FIXTURE(Folder, "whatever types the events hold, a report's data keeps its own") {
    const Json oddities = Json::parse(R"([null, true, -1, 1e300, "</script>", [], [[]], {}, {"x": {}}])");
    const Json sound = story().flatten();
    std::mt19937 random(11);
    for (int round = 0; round < 150; ++round) {
        std::string spoiled;
        for (const std::string& line : split(events, "\n")) {
            Json event = Json::parse(line);
            const Json leaves = event.flatten();
            Json::json_pointer place(std::next(leaves.begin(), 1 + random() % (leaves.size() - 1)).key());
            if (random() % 2 == 0 && !place.parent_pointer().empty()) place.pop_back();
            if (place.back() != "version") event[place] = oddities.at(random() % oddities.size());
            spoiled += to_text(event) + '\n';
        }
        write("runs/first/events.jsonl", spoiled);
        INFO(spoiled);
        const Json told = story().flatten();
        for (const auto& leaf : told.items()) {
            const Json& usual = member(sound, leaf.key());
            if (usual.is_null() || leaf.key().ends_with("costUsd")) continue;
            REQUIRE(std::string(leaf.value().type_name()) == usual.type_name());
        }
    }
}

}  // namespace browser_agent::testing
