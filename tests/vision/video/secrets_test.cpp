// Pages draw the secret, and nothing else, in red.
#include <doctest/doctest.h>

#include <string>

#include "cdp/targets/page_target.h"
#include "tests/e2e/safety/trial.h"
#include "tests/support/browsing.h"
#include "tests/vision/video/film.h"
#include "vision/capture/masks.h"

namespace browser_agent::testing {
namespace {

constexpr const char* style =
    "<style>* { font: bold 40px sans-serif } .red, .red * { color: red } input, iframe { width: 600px }</style>";

// Holds the model's answer back until the video has a frame in which the page shows the hue.
Turn once_filmed(const fs::path& home, const Hue& hue, const Json& reply) {
    return [=](const View&) {
        const bool is_filmed =
            film_comes_to(home / "browser-runs", [&](const Film& film) { return film.most(hue) > 2000; });
        return is_filmed ? reply : turn::act("fail", {{"reason", "Not filmed"}});
    };
}

struct Watching : Browsing {
    Watching() { redactor.add("password", "Zq7xKwVm4tRb"); }

    // Whether the masks are found to have held while the code ran.
    bool holds_during(const std::string& code) {
        const auto tab = driver().context().current(progress);
        // A watch ends by itself after two seconds, which a busy machine can take.
        while (true) {
            const auto start = Clock::now();
            go_to(site.url());
            const MaskWatch watch(tab, redactor, progress);
            const Json request{{"expression", "(async () => {" + code + "})()"}, {"awaitPromise", true}};
            REQUIRE_FALSE(tab->target().call("Runtime.evaluate", request, progress).contains("exceptionDetails"));
            const bool has_held = watch.end(progress);
            if (has_held || elapsed_since(start) < 2s) return has_held;
        }
    }

    Redactor redactor;
};

}  // namespace

TEST_CASE_FIXTURE(Watching, "masks are uncertain if a secret moved or showed in any frame, however briefly") {
    site.page("/", R"(<p id=shown>Key: Zq7xKwVm4tRb</p><p id=unseen hidden>Zq7xKwVm4tRb</p><p id=clock>0</p>
      <input aria-label='Card number'><iframe src=/frame></iframe><div style='height: 3000px'></div>
      <script>async function drawn() { for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame) }</script>)");
    site.page("/frame", "<p>Nothing</p>");
    CHECK(holds_during("await drawn()"));
    CHECK(holds_during("clock.textContent = 1; await drawn()"));
    for (const char* code :
         {"scrollTo(0, 9); await drawn(); scrollTo(0, 0)", "unseen.hidden = false; await drawn(); unseen.hidden = true",
          "const a = shown.animate({translate: '9999px'}, 6e4); await a.ready; await drawn(); a.cancel()",
          "clock.textContent = unseen.textContent; await drawn(); clock.textContent = 0",
          "$('input').value = 4111; await drawn(); $('input').value = ''",
          "clock.attachShadow({mode: 'closed'}).append(unseen.textContent); clock.textContent = ''",
          "const b = frames[0].document.body; b.append(unseen.textContent); await drawn(); b.replaceChildren()"}) {
        INFO(std::string(code));
        CHECK_FALSE(holds_during(code));
    }
}

TEST_CASE("no frame of a video shows a secret, from its first key, while it moves, and on the next page") {
    const std::string echo = "<p class=red></p><script>onmessage = (e) => $('p').textContent = e.data</script>";
    const std::string form = R"(<form action=/next><input class=red name=key aria-label=Password></form>
      <p class=red></p><iframe></iframe><div style='height: 2000px'></div><script>
      $("input").oninput = ({target}) => frames[0].postMessage($("p").textContent = target.value, "*");
      function shake(turn) {
        scrollTo(0, turn % 2 * 90);
        $("p").style.translate = `${turn % 3 * 70}px`;
        if (turn > 0) requestAnimationFrame(() => shake(turn - 1));
        else $("form").append("Shaken");
      }
      addEventListener("keydown", ({key}) => key == "Escape" && shake(40));
      addEventListener("keydown", ({key}) => key == "Enter" && $("form").submit());</script>)";
    const std::string next =
        "<body style='background: #0f0'><p class=red></p><script>"
        "$('p').textContent = new URLSearchParams(location.search).get('key')</script>";
    for (const bool is_secret : {true, false}) {
        Program program;
        program.site.page("/",
                          style + form + "<script>$('iframe').src = '" + other_site(program, "/frame") + "'</script>");
        program.site.page("/frame", style + echo);
        program.site.page("/next", style + next);
        program.options.update({{"recordVideo", true},
                                {"plainVideo", true},
                                {"viewport", "640x480"},
                                {"humanize", {{"typingDelay", {40, 40}}, {"actionDelay", {0, 0}}}}});
        if (is_secret) bind_secret(program);
        const Run ran = program.run({type_password(), turn::keys("Escape"), turn::wait_for("Shaken"),
                                     turn::keys("Enter"), once_filmed(program.home(), is_green, turn::done())});
        CHECK(ran.codes() == "ok ok ok ok");
        const int red = Film(text_at(ran.result, "videoPath")).most(is_red);
        CHECK((is_secret ? red == 0 : red > 500));
    }
}

TEST_CASE_FIXTURE(Program, "a card number is masked in the video of a run that has no secrets") {
    options.update({{"recordVideo", true}, {"plainVideo", true}, {"viewport", "640x480"}});
    site.page("/", std::string(style) + "<input class=red aria-label='Card number'>");
    const Run ran = run({turn::type("Card number", "4111 1111 1111 1111"), once_filmed(home(), is_dark, turn::done())});
    CHECK(ran.stop_reason() == "done");
    CHECK(Film(text_at(ran.result, "videoPath")).most(is_red) == 0);
}

TEST_CASE("a caption shows a secret's name in place of its value") {
    const auto last_frame = [](const std::string& answer) {
        Program program;
        bind_secret(program);
        program.options.update({{"recordVideo", true}, {"viewport", "640x480"}});
        return Film(text_at(program.run({turn::done("It is\n" + answer)}).result, "videoPath")).frames.back();
    };
    const auto caption_width = [](const Still& frame) { return frame.count(is_dark, {0, 462, 640, 464}); };
    const int named = caption_width(last_frame("{{password}}"));
    CHECK(named > 200);
    CHECK(caption_width(last_frame(std::string(secret))) == doctest::Approx(named).epsilon(0.03));
}

TEST_CASE_FIXTURE(Program, "the caption of an action that has no goal leaves out what it types") {
    options.update({{"recordVideo", true}, {"viewport", "640x480"}});
    site.page("/", "<input autofocus>");
    const Json typing = turn::act("type", {{"text", std::string(60, '4')}});
    options["initialActions"] = {typing, turn::act("wait", {{"ms", 100}})};
    const Run ran = run({typing});
    CHECK(ran.codes() == "ok");
    // With the text, the caption would reach much further out than that of the task does.
    const Film film(text_at(ran.result, "videoPath"));
    CHECK(film.most(is_dark, {200, 456, 440, 464}) > 0);
    CHECK(film.most(is_dark, {100, 456, 180, 464}) == 0);
}

}  // namespace browser_agent::testing
