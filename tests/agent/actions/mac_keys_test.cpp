// Chromium on Linux does nothing for Command, so what these keys do is the work of the editing commands.
#include "tests/agent/actions/acting.h"

namespace browser_agent::testing {
namespace {

constexpr const char* mac_agent =
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 "
    "Safari/537.36";

struct OnAMac : Acting {
    OnAMac() { options.browser_args = {std::string("--user-agent=") + mac_agent}; }

    void open_notes() {
        open(R"(<textarea aria-label=Notes id=notes></textarea><button id=row>Row</button><script>
            heard = [];
            const note = (event, name) => heard.push(['ctrl', 'alt', 'meta'].filter(key => event[key + 'Key']) + '+' + name);
            onkeydown = event => { if (!['Control', 'Alt', 'Meta', 'Shift'].includes(event.key)) note(event, event.key) };
            row.onclick = event => note(event, 'click');
        </script>)");
        type("Notes", "one two\nthree four");
        evaluate("heard = []");
    }
    // What the field holds after the keys, with | for a line break.
    doctest::String after(const std::string& keys) {
        CHECK(code_of(perform("send_keys", {{"keys", keys}})) == "ok");
        return evaluate("'<' + notes.value.replace('\\n', '|') + '>'").c_str();
    }
    doctest::String heard() { return evaluate("'<' + heard.splice(0).join(' ') + '>'").c_str(); }
};

TEST_CASE_FIXTURE(OnAMac, "on a Mac, a shortcut with Control reaches the page as the Mac spells it, and edits") {
    open_notes();
    CHECK(after("Control+Backspace") == Contains("<one two|three >"));
    CHECK(heard() == Contains("<alt+Backspace>"));
    CHECK(after("Control+Home 1 Control+End 2") == Contains("<1one two|three 2>"));
    CHECK(heard() == Contains("<meta+ArrowUp +1 meta+ArrowDown +2>"));
    CHECK(after("Control+Shift+ArrowLeft 3 Meta+ArrowLeft 4") == Contains("<1one two|4three 3>"));
    std::ignore = heard();
    CHECK(after("Control+a x") == Contains("<x>"));
    CHECK(after("Control+z") == Contains("<1one two|4three 3>"));
    CHECK(after("Control+y") == Contains("<x>"));
    CHECK(heard() == Contains("<meta+a +x meta+z meta+Z>"));

    CHECK(after("Control+k Control+Space MacControl+q") == Contains("<x>"));
    act("click", "Row", {{"modifiers", {"Control"}}});
    CHECK(heard() == Contains("<meta+k ctrl+  ctrl+q meta+click>"));
}

TEST_CASE_FIXTURE(OnAMac, "on a Mac that passes for another system, a page hears Control") {
    options.identity.user_agent = "Mozilla/5.0 (Windows NT 10.0; Win64; x64)";
    open_notes();
    CHECK(after("Control+a x") == Contains("<x>"));
    CHECK(heard() == Contains("<ctrl+a +x>"));
}

TEST_CASE_FIXTURE(OnAMac, "on a Mac, no spelling of paste gets past the guard of the clipboard") {
    resources.secrets = Secrets({{"pin", "zebra-4711", {DomainPattern::parse("127.0.0.1")}}}, std::nullopt);
    open_notes();
    for (const char* keys : {"Control+v", "Meta+v", "Meta+Shift+v", "MacControl+v"})
        CHECK(code_of(perform("send_keys", {{"keys", keys}})) == "NOT_PERMITTED");
}

}  // namespace
}  // namespace browser_agent::testing
