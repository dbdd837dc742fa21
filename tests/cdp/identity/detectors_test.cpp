// Two bot detectors that others wrote, served from node_modules. docs/stealth.md has their verdicts.
#include <doctest/doctest.h>

#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

// {botd: [names of the checks that fired], fpscanner: [the same]}
Json verdicts_on(const Words& flags) {
    Program program;
    program.environment.variables["TZ"] = "UTC";
    for (const auto& [path, file] : {std::pair("/botd.js", "@fingerprintjs/botd/dist/botd.esm.js"),
                                     std::pair("/fpscanner.js", "fpscanner/dist/fpScanner.es.js")}) {
        std::string code = read_file(fs::path(PROJECT_ROOT) / "node_modules" / file);
        // The scanner gives its worker two seconds, which a busy machine needs for WebGL alone.
        constexpr std::string_view limit = ", 2e3)";
        if (const auto at = code.find(limit); at != std::string::npos) code.replace(at, limit.size(), ", 6e4)");
        program.site.file(path, {.body = code, .headers = {{"Content-Type", "text/javascript"}}});
    }
    program.site.page("/", R"(<body><script type=module>
import { load } from "/botd.js";
import Scanner from "/fpscanner.js";
const fired = (checks, key) => Object.keys(checks).filter((name) => checks[name][key]);
// A new process learns of its window a moment after its first script, in any Chromium.
while (outerWidth == 0) await new Promise((resolve) => setTimeout(resolve));
// WebGL can hold the page up for so long that it is taken for frozen, so that waits until the model has the turn.
while (!(await fetch("/turn")).ok) await new Promise((resolve) => setTimeout(resolve, 100));
const botd = await load({ monitoring: false });
botd.detect();
const scan = await new Scanner().collectFingerprint({ encrypt: false });
hit({ botd: fired(botd.getDetections(), "bot"), fpscanner: fired(scan.fastBotDetectionDetails, "detected") });
</script>)");
    const Turn once_judged = [&](const View&) {
        program.site.page("/turn", "");
        std::ignore = eventually([&] { return program.site.hits() != "[]"; });
        return turn::done();
    };
    const Run run = program.run({once_judged}, flags);
    REQUIRE_MESSAGE(program.site.hits() != "[]", run.messages);
    return Json::parse(program.site.hits())[0];
}

}  // namespace

TEST_CASE("two detectors flag the plain browser and not the stealthy one") {
    const Json plain = verdicts_on({});
    CHECK_HOLDS(to_text(plain["botd"]), "detectWebDriver");
    CHECK_HOLDS(to_text(plain["fpscanner"]), "hasBotUserAgent");

    Json stealthy = verdicts_on({"--stealth"});
    // It tells of the machine, which stealth reports as it is.
    std::erase(stealthy["fpscanner"].get_ref<Json::array_t&>(), "hasHighCPUCount");
    CHECK(to_text(stealthy) == R"({"botd":[],"fpscanner":[]})");
}

}  // namespace browser_agent::testing
