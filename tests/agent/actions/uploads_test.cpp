#include <fstream>
#include <string>

#include "tests/agent/actions/any_browser.h"

namespace browser_agent::testing {
namespace {

struct Uploading : InAnyBrowser {
    Uploading() {
        fs::create_directories(trip / "day2");
        for (const char* name : {"a.txt", ".b", "day2/c.txt", "../private.txt"}) std::ofstream(trip / name) << name;
        options.uploads = {trip.string()};
    }
    Outcome upload(const Json& path) { return act("upload_file", "Attach", {{"path", path}}); }
    void open_input(const std::string& attributes) {
        open("<input type=file aria-label=Attach " + attributes +
             " onchange='hit([...files].map((f) => f.webkitRelativePath || f.name).sort())'>");
    }
    void open_button(const std::string& code) {
        open("<button id=b>Attach</button><script>b.onclick = async () => {" + code + "; b.after('Done')}</script>");
    }
    std::string hits_when_done() {
        perform("wait", {{"text", "Done"}});
        return site.hits();
    }

    fs::path trip = folder.path() / "trip";
};

}  // namespace

TEST_CASE_FIXTURE(Uploading, "an input takes a list or a folder, if it is of that kind") {
    open_input("");
    CHECK(told(upload({"a.txt", ".b"})) == Contains("takes one file, and these are 2"));
    CHECK(failure_of(upload("trip")) == "INVALID_ACTION");
    open_button("Object.assign(document.createElement('input'), {type: 'file', onchange: hit}).click()");
    CHECK(told(upload({"a.txt", ".b"})) == Contains("takes one file"));
    open_input("multiple");
    CHECK(code_of(upload({"a.txt", "day2"})) == "ok");
    open_input("webkitdirectory");
    CHECK(told(upload("a.txt")) == Contains("takes one folder"));
    CHECK(code_of(upload(trip.string())) == "ok");
    CHECK(site.hits() == R"([["a.txt","c.txt"],["trip/.b","trip/a.txt","trip/day2/c.txt"]])");
}

TEST_CASE_FIXTURE(Uploading, "a folder is uploaded only if all that it holds was offered") {
    open_input("webkitdirectory");
    CHECK(failure_of(upload(folder.path().string())) == "NOT_PERMITTED");
    fs::create_directory(trip / "empty");
    CHECK(told(upload("empty")) == Contains("holds no files"));
    fs::create_symlink(folder.path() / "private.txt", trip / "day2/link");
    CHECK(told(upload("trip")) == Contains("holds \"day2/link\", which is not among"));
    fs::remove(trip / "day2/link");
    fs::create_directory_symlink(folder.path(), trip / "up");
    CHECK(failure_of(upload("trip")) == "NOT_PERMITTED");
    CHECK(site.hits() == "[]");
}

TEST_CASE_FIXTURE(Uploading, "a folder that its input never hears of is not said to be uploaded") {
    open_input("webkitdirectory");
    evaluate("addEventListener('change', (event) => event.stopPropagation(), true)");
    CHECK(failure_of(upload("trip")) == "ACTION_OUTCOME_UNKNOWN, committed");
    CHECK(site.hits() == "[]");
}

TEST_CASE_FIXTURE(Uploading, "files and folders are dropped on a zone that has no input") {
    const std::string zone = R"html(<div role=button style=padding:60px ondragover=event.preventDefault()
        ondrop="event.preventDefault(); event.stopPropagation(); hit([...event.dataTransfer.items]
        .map((item) => item.webkitGetAsEntry()).map((entry) => [entry.name, entry.isDirectory]))">Attach</div>)html";
    SUBCASE("in the page") {
        open(zone);
    }
    SUBCASE("in a foreign frame") {
        open(foreign_frame(zone));
    }
    CHECK(told(upload({"a.txt", "day2"})) == "Dropped \"a.txt\", \"c.txt\" on button \"Attach\".");
    CHECK(site.hits() == R"([[["a.txt",false],["day2",true]]])");
}

TEST_CASE_FIXTURE(Uploading, "a drop that nothing takes is an error, and opens no file") {
    open("<div role=button ondragover=event.preventDefault()>Attach</div>");
    CHECK(told(upload("a.txt")) == Contains("takes no dropped ones"));
    CHECK(driver().url() == site.url());
    CHECK(driver().context().tabs().size() == 1);
    open("<button>Attach</button><script>ondragover = ondrop = (event) => event.preventDefault()</script>");
    CHECK(told(upload("a.txt")) == Contains("Only the page around it answered"));
    open(R"html(<div role=button ondragover=event.preventDefault()
        ondrop="event.preventDefault(); event.stopImmediatePropagation()">Attach</div>)html");
    CHECK(told(upload("a.txt")) == Contains("Dropped"));
}

TEST_CASE_FIXTURE(Uploading, "a script's pickers open offered files and folders, and save downloads") {
    choose_kind();
    open_button("const [file] = await showOpenFilePicker(); hit(await (await file.getFile()).text())");
    CHECK(code_of(upload("a.txt")) == "ok");
    CHECK(hits_when_done() == R"(["a.txt"])");

    open_button(
        "const top = await showDirectoryPicker(), inner = await top.getDirectoryHandle('day2');"
        "hit([top.name, ...await Array.fromAsync(inner.keys())])");
    CHECK(code_of(upload("trip")) == "ok");
    CHECK(hits_when_done() == R"(["a.txt",["trip","c.txt"]])");

    CHECK(run_by_click(R"(const file = await showSaveFilePicker({suggestedName: 'plan.txt'});
        const stream = await file.createWritable();
        await stream.write('brown fox'); await stream.truncate(5);
        await stream.write({type: 'write', position: 0, data: 'dra'}); await stream.close())") ==
          Contains("Downloaded \"plan.txt\""));
    CHECK(last_download() == "drawn");
}

TEST_CASE_FIXTURE(Uploading, "with stealth, a click that sent something is not repeated for its picker" *
                                 needs(&Capabilities::is_launched)) {
    use_stealth();
    const auto words = run_by_click("fetch('/order', {method: 'POST'}); await showSaveFilePicker()");
    CHECK(words == Contains("file picker, which was cancelled"));
    CHECK(site.visits("/order").size() == 1);
}

TEST_CASE_FIXTURE(Uploading, "a browser with folders of its own works, and what it cannot read is not uploaded" *
                                 needs(&Capabilities::is_launched)) {
    // A mount namespace stands in for a snap.
    const fs::path wrapper = folder.path() / "confined";
    const fs::path hidden = folder.path() / "tmp";
    fs::create_directory(hidden);
    std::ofstream(wrapper) << fmt::format(
        "#!/bin/sh\nexec unshare -rm sh -c 'mount -t tmpfs none {} && mount -t tmpfs none {} && "
        "exec chromium --no-sandbox \"$@\"' - \"$@\"\n",
        hidden.string(), trip.string());
    fs::permissions(wrapper, fs::perms::owner_all);
    if (Subprocess(Command{{"unshare", "-rm", "true"}, resources.environment}).wait(progress) != 0) {
        MESSAGE("Skipped: this machine allows no mount namespace.");
        return;
    }
    options.browser_path = wrapper.string();
    resources.environment.variables["TMPDIR"] = hidden;
    resources.environment.variables["HOME"] = folder.path();
    fs::create_directories(folder.path() / "snap/confined/common");
    open_input("");
    CHECK_FALSE(fs::is_empty(folder.path() / "snap/confined/common"));
    CHECK(told(upload("a.txt")) == Contains("The browser cannot read"));
    CHECK(site.hits() == "[]");

    Options with_profile = options;
    with_profile.user_data_dir = hidden / "profile";
    CHECK_THROWS_WITH(Browser(with_profile, resources.environment, progress), Contains("cannot see"));
}

}  // namespace browser_agent::testing
