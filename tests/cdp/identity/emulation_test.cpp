#include <doctest/doctest.h>

#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

const Words both_browsers{"--no-stealth", "--stealth"};

int count_pixels(const Picture& picture, bool (*counts)(Colour)) {
    const Bitmap bitmap = Bitmap::decode(picture);
    CHECK(bitmap.size() == Size{1280, 720});
    int count = 0;
    for (int y = 0; y < bitmap.size().height; ++y) {
        for (int x = 0; x < bitmap.size().width; ++x) count += counts(bitmap.at(x, y)) ? 1 : 0;
    }
    return count;
}

}  // namespace

TEST_CASE("pages get the emulated position without a prompt, and no other permission changes") {
    for (const std::string& flag : both_browsers) {
        INFO(flag);
        Program program;
        program.site.page("/", R"(<body><script>navigator.geolocation.getCurrentPosition(async ({ coords }) => {
  hit([coords.latitude, coords.longitude, (await navigator.permissions.query({ name: "camera" })).state]);
  document.body.append("Located");
})</script>)");
        program.run({turn::wait_for("Located")}, {flag, "--geolocation", "-33.9,18.4"});
        CHECK(program.site.hits() == R"([[-33.9,18.4,"prompt"]])");
    }
}

TEST_CASE("a tab that a page opens has the identity from its first script") {
    for (const std::string& flag : both_browsers) {
        INFO(flag);
        Program program;
        program.site.page("/", "<a target=_blank href=" + program.site.other("/new") + ">Open</a>");
        program.site.page("/new", "<script>hit([navigator.language, (1.5).toLocaleString()])</script>Opened");
        program.run({turn::click("Open"), turn::wait_for("Opened")}, {flag, "--locale", "de-DE"});
        CHECK(program.site.hits() == R"([["de-DE","1,5"]])");
    }
}

TEST_CASE("at another scale, pictures, masks and clicks in frames keep to CSS pixels") {
    for (const std::string& flag : both_browsers) {
        INFO(flag);
        Program program;
        program.environment.variables["PIN"] = "Vm4tRb-Zq7xKw";
        program.site.page("/",
                          "<iframe style='margin:300px 0 0 600px;width:500px' src=" + program.site.other("/frame") +
                              "></iframe><div style='position:fixed;right:0;bottom:0;width:40px;height:40px;"
                              "background:blue'></div>");
        program.site.page("/frame",
                          "<p style='color:red;font:bold 40px sans-serif'>Vm4tRb-Zq7xKw</p>"
                          "<button onclick=hit(devicePixelRatio)>Go</button>");
        const Run run = program.run({turn::wait_for("Go"), turn::click("Go")},
                                    {flag, "--device-scale-factor", "2", "--use-vision", "--secret", "pin=env:PIN"});
        CHECK(program.site.hits() == "[2]");
        const Picture& picture = run.last().picture.value();
        const int blue = count_pixels(picture, [](Colour colour) { return colour.blue > 200 && colour.red < 90; });
        CHECK(blue == doctest::Approx(40 * 40).epsilon(0.15));  // JPEG blurs the square's edge.
        CHECK(count_pixels(picture, [](Colour colour) { return colour.red > 200 && colour.green < 90; }) == 0);
    }
}

TEST_CASE_FIXTURE(Program, "a certificate that nobody vouches for is accepted only with ignoreHTTPSErrors") {
    const TlsFiles files{home() / "certificate.pem", home() / "key.pem"};
    const Command openssl{{"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                           "-subj", "/CN=test", "-out", files.certificate, "-keyout", files.key}};
    REQUIRE(run_command(openssl, "", 4096, Progress(30s)).status == 0);
    const Server server([](const Request&) { return Response{"Behind the warning"}; }, files);
    CHECK(run({turn::navigate(server.url())}).codes() == "NAVIGATION_FAILED");
    for (const std::string& flag : both_browsers) {
        INFO(flag);
        CHECK(run({turn::navigate(server.url())}, {flag, "--ignore-https-errors"}).last().shows("Behind the warning"));
    }
}

}  // namespace browser_agent::testing
