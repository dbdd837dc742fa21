#include <doctest/doctest.h>

#include <algorithm>
#include <csignal>
#include <string>

#include "tests/base/failure.h"
#include "tests/config/user_setup.h"
#include "tests/support/program.h"
#include "tests/vision/video/film.h"

namespace browser_agent::testing {
namespace {

using namespace turn;

constexpr ViewRect caption_area{0, 420, 640, 480};
constexpr const char* pale_page =
    "<body style='background: #0f0'><button aria-label=Spot style='position: fixed; left: 90px; top: 90px;"
    "width: 20px; height: 20px; background: none; border: 0; outline: 0'></button>";

struct Filmed : Program {
    Filmed() {
        options.update({{"recordVideo", true}, {"viewport", "640x480"}});
        site.page("/", pale_page);
    }

    [[nodiscard]] fs::path runs() const { return home() / "browser-runs"; }
    [[nodiscard]] bool comes_to_show(const Hue& hue) const {
        return film_comes_to(
            runs(), [&](const Film& film) { return !film.frames.empty() && film.frames.back().count(hue) > 200'000; });
    }
    // The model answers once the video's newest frame is filled with the hue.
    [[nodiscard]] Turn once_filmed(const Hue& hue, const Json& reply) const {
        return [=, this](const View&) { return comes_to_show(hue) ? reply : act("fail", {{"reason", "Not filmed"}}); };
    }
    [[nodiscard]] double seconds_of_step(std::size_t step) const {
        const Json entry = video_index(runs()).at("steps").at(step - 1);
        CHECK(entry.at("step") == step);
        return number_at(entry, "seconds");
    }
};

Film film_of(const Run& ran) {
    INFO(ran.output, ran.messages);
    Film film(text_at(ran.result, "videoPath"));
    REQUIRE_FALSE(film.frames.empty());
    CHECK(film.complaints == "");
    return film;
}

Json with_goal(const std::string& goal, const Json& action) {
    return {{"next_goal", goal}, {"action", action}};
}

Response after(Duration delay, const Json& reply) {
    Response response = says(to_text(reply));
    response.delay = delay;
    return response;
}

}  // namespace

TEST_CASE_FIXTURE(Filmed, "a plain video has the page alone, and keeps real time while that is still") {
    const Run ran =
        run({once_filmed(is_green, click("Spot")), after(1500ms, done())}, {"--plain-video", "--cut-model-waits"});
    const Film film = film_of(ran);
    CHECK(fs::path(text_at(ran.result, "videoPath")).parent_path() == home() / "browser-videos");
    CHECK(film.size == Size{640, 480});
    CHECK(film.duration >= 1.5);
    CHECK(film.duration <= number_at(ran.result, "durationMs") / 1000 + 0.1);
    CHECK(film.frames.back().count(is_green) == 640 * 480);
}

TEST_CASE_FIXTURE(Filmed, "the pointer, its click and the goal are drawn on the video and not in the page") {
    options["useVision"] = true;
    const Run ran = run({once_filmed(is_green, with_goal("Press the spot", click("Spot")))});
    const Film film = film_of(ran);
    CHECK(film.frames.front().count(is_dark, {90, 90, 130, 130}) == 0);
    CHECK(film.frames.back().count(is_dark, {98, 98, 120, 130}) > 50);
    CHECK(film.most([](Colour colour) { return colour.blue > 60 && colour.red < 90; }, {55, 55, 98, 98}) > 20);
    CHECK(film.frames.back().count(is_dark, caption_area) > 1000);
    const Bitmap seen = Bitmap::decode(ran.last().picture.value());
    CHECK(std::ranges::all_of(seen.pixels(), is_green));
}

TEST_CASE_FIXTURE(Filmed, "the video follows the current tab, through navigations to other sites") {
    site.page("/", "<body style='background: #0f0'><a href=/red target=_blank>Open</a>");
    site.page("/red", "<body style='background: red'>");
    site.page("/black", "<body style='background: black'>");
    const Run ran = run({once_filmed(is_green, click("Open")), once_filmed(is_red, navigate(site.other("/black"))),
                         once_filmed(is_dark, act("switch_tab", {{"tab", 1}})), once_filmed(is_green, done())});
    CHECK(ran.stop_reason() == "done");
    CHECK(ran.codes() == "ok ok ok");
}

TEST_CASE_FIXTURE(Filmed, "with the waits for the model cut, video.json still leads to each step") {
    options["cutModelWaits"] = true;
    const std::string long_goal = "Look at the whole of this page, from its top to its bottom, with care";
    const Run ran = run({after(2500ms, with_goal("Go", act("wait", {{"ms", 1200}}))),
                         after(1500ms, with_goal(long_goal, act("wait", {{"ms", 600}})))});
    const Film film = film_of(ran);
    CHECK(video_index(runs()).at("version") == 1);
    CHECK(video_index(runs()).at("path") == ran.result.at("videoPath"));
    constexpr double cut = (2.5 - 1.2) + (1.5 - 1.2);
    constexpr double closing = 1.54;
    CHECK(film.duration <= number_at(ran.result, "durationMs") / 1000 - cut + closing + 0.01);
    // A busy machine leaves out frames, though never for more than a second.
    const auto caption_of = [&](int step) {
        return film.at(seconds_of_step(step) + 1.05).count(is_dark, caption_area);
    };
    CHECK(caption_of(1) > 0);
    CHECK(caption_of(2) > 4 * caption_of(1));
}

TEST_CASE_FIXTURE(Filmed, "a video plays after Ctrl-C, and after a kill") {
    int signal = SIGINT;
    SUBCASE("Ctrl-C") {}
    SUBCASE("a kill") {
        signal = SIGKILL;
    }
    start_run({click("Spot"), never_answers()});
    REQUIRE(eventually([&] { return model.views().size() == 2; }));
    REQUIRE(comes_to_show(is_green));
    REQUIRE(film_comes_to(runs(), [&](const Film& film) { return film.duration > seconds_of_step(2); }));
    send_signal(signal);
    const Run ran = finish();
    const Film film = signal == SIGINT ? film_of(ran) : film_so_far(runs());
    CHECK(film.duration > seconds_of_step(2));
    CHECK(film.at(film.duration).count(is_green) > 200'000);
}

TEST_CASE_FIXTURE(Filmed, "a video plays after the browser has died") {
    before_browser("echo $$ > browser.pid");
    const auto kill_browser = [&](const View&) {
        if (comes_to_show(is_green)) kill(-std::stoi(read_file(home() / "browser.pid")), SIGKILL);
        return click("Spot");
    };
    const Run ran = run({kill_browser});
    CHECK(ran.stop_reason() == "error");
    CHECK(film_of(ran).frames.back().count(is_green) > 200'000);
}

TEST_CASE_FIXTURE(Filmed, "without a font, a video has no captions and the log says so") {
    environment.variables["FONTCONFIG_FILE"] = write("fonts.conf", "<fontconfig></fontconfig>");
    before_browser("unset FONTCONFIG_FILE");
    const Run ran = run();
    CHECK_HOLDS(ran.messages, "no captions");
    const Film film = film_of(ran);
    CHECK(film.frames.back().count(is_dark, caption_area) == 0);
    CHECK(film.frames.back().count(is_dark) > 50);
}

TEST_CASE_FIXTURE(Filmed, "a folder for videos that cannot be made is refused before the run") {
    const Run ran = run({}, {"--record-video=" + write("file", "") + "/videos"});
    CHECK(ran.status == 2);
    CHECK_HOLDS(ran.messages, "recordVideo: Cannot write");
    CHECK(ran.views.empty());
}

TEST_CASE_FIXTURE(UserSetup, "recordVideo takes a switch, a folder or an object") {
    const auto folder_for = [&](const std::string& value) {
        return load_file("{\"recordVideo\": " + value + "}").video.folder;
    };
    CHECK(folder_for("false") == "");
    CHECK(folder_for("true") == "./browser-videos");
    CHECK(folder_for("{}") == "./browser-videos");
    CHECK(folder_for(R"("films")") == "films");
    CHECK(folder_for(R"({"dir": "films"})") == "films");
    CHECK_FAILS(folder_for(R"({"dri": "films"})"), R"(Did you mean "dir")");
    CHECK_FAILS(folder_for(R"({"dir": " "})"), "Name a folder");
    CHECK_FAILS(folder_for("7"), "true or false");
}

}  // namespace browser_agent::testing
