#include "base/os/files.h"

#include <filesystem>
#include <fstream>
#include <string>

#include "tests/agent/actions/acting.h"

namespace browser_agent::testing {

namespace {

const std::string reports_files = "<script>onchange = ({target}) => hit([...target.files].map((f) => f.name))</script>";

fs::path offer(Acting& acting) {
    fs::path offered = acting.folder.path() / "offered";
    fs::create_directory(offered);
    for (const char* name : {"cv.txt", "photo.png", "../private.txt"}) std::ofstream(offered / name) << name;
    acting.options.uploads = {offered.string()};
    return offered;
}

Response attachment(const std::string& name, const std::string& body) {
    return {.body = body, .headers = {{"Content-Disposition", "attachment; filename=\"" + name + "\""}}};
}

}  // namespace

TEST_CASE_FIXTURE(Acting, "a file is given to whatever asks for one") {
    offer(*this);
    const std::string button = "<input id=f type=file hidden><button onclick=f.click()>Attach</button>" + reports_files;
    SUBCASE("an input") {
        open("<input type=file aria-label=Attach>" + reports_files);
    }
    SUBCASE("a label") {
        open("<label><input type=file hidden>Attach</label>" + reports_files);
    }
    SUBCASE("a button") {
        open(button);
    }
    SUBCASE("a button in a foreign frame") {
        open(foreign_frame(button));
    }
    SUBCASE("an input that is never in the page") {
        open(R"html(<button onclick="Object.assign(document.createElement('input'),
                    {type: 'file', onchange}).click()">Attach</button>)html" +
             reports_files + "<script>$('button').onchange = onchange</script>");
    }
    CHECK(code_of(act("upload_file", "Attach", {{"path", "cv.txt"}})) == "ok");
    CHECK(site.hits() == R"([["cv.txt"]])");
}

TEST_CASE_FIXTURE(Acting, "a file that takes the place of another says so") {
    offer(*this);
    open("<input type=file multiple aria-label=Attach>");
    act("upload_file", "Attach", {{"path", "cv.txt"}});
    CHECK(told(act("upload_file", "Attach", {{"path", "photo.png"}})) == Contains("in place of \"cv.txt\""));
}

TEST_CASE_FIXTURE(Acting, "only what was offered is uploaded") {
    const fs::path offered = offer(*this);
    fs::create_symlink(offered / "../private.txt", offered / "link.txt");
    open("<input type=file aria-label=Attach>" + reports_files);
    for (const fs::path& path : {fs::path("../private.txt"), offered / "link.txt", fs::path("private.txt"), offered}) {
        CHECK(failure_of(act("upload_file", "Attach", {{"path", path.string()}})) == "NOT_PERMITTED");
    }
    CHECK(site.hits() == "[]");
}

TEST_CASE_FIXTURE(Acting, "an upload to what takes no file is an error") {
    offer(*this);
    open("<button>Plain</button><input type=file disabled aria-label=Off><input type=file aria-label=On>");
    CHECK(failure_of(act("upload_file", "Plain", {{"path", "cv.txt"}})) == "ELEMENT_NOT_ACTIONABLE, committed");
    CHECK(failure_of(act("upload_file", "Off", {{"path", "cv.txt"}})) == "ELEMENT_NOT_ACTIONABLE");
    CHECK(told(click("On")) == Contains("upload_file"));
}

TEST_CASE_FIXTURE(Acting, "a download is saved and named by the action that started it") {
    site.file("/file", attachment("a.txt", "data"));
    Response slow = attachment("a.txt", "data");
    slow.delay = 1200ms;
    site.file("/slow", slow);
    const std::string blob = R"html(<button onclick="Object.assign(document.createElement('a'),
        {download: 'a.txt', href: window.URL.createObjectURL(new Blob(['data']))}).click()">Get</button>)html";
    SUBCASE("an attachment") {
        open("<a href=/file>Get</a>");
    }
    SUBCASE("marked as a download, from a slow server") {
        open("<a href=/slow download>Get</a>");
    }
    SUBCASE("from a slow server") {
        open("<a href=/slow>Get</a>");
    }
    SUBCASE("in a new tab") {
        open("<a href=/file target=_blank>Get</a>");
    }
    SUBCASE("by a form") {
        open("<form method=post action=/file><button>Get</button></form>");
    }
    SUBCASE("a data URL") {
        open("<a href=data:,data download=a.txt>Get</a>");
    }
    SUBCASE("a blob") {
        open(blob);
    }
    SUBCASE("a blob in a foreign frame") {
        open(foreign_frame(blob));
    }
    CHECK(told(click("Get")) == Contains("Downloaded \"a.txt\""));
    REQUIRE(driver().downloads().size() == 1);
    CHECK(read_file(driver().downloads()[0]) == "data");
    CHECK(driver().url() == site.url());
}

TEST_CASE_FIXTURE(Acting, "a PDF is saved, whether linked or navigated to") {
    SUBCASE("in the default browser") {}
    SUBCASE("in full Chromium, which has a viewer") {
        options.browser_path = "chromium";
    }
    site.file("/a.pdf", {.body = "%PDF-1.4\n", .headers = {{"Content-Type", "application/pdf"}}});
    open("<a href=/a.pdf>Get</a>");
    CHECK(told(click("Get")) == Contains("Downloaded \"a.pdf\""));
    CHECK(told(perform("navigate", {{"url", site.url("/a.pdf")}})) == Contains("Downloaded \"a (2).pdf\""));
}

}  // namespace browser_agent::testing
