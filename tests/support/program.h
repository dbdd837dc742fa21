// The built program as a user runs it, with a site, a scripted model, and a HOME and TMPDIR of its own.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/os/files.h"
#include "base/os/scratch_directory.h"
#include "base/os/subprocess.h"
#include "base/text.h"
#include "tests/support/scripted_model.h"
#include "tests/support/site.h"

namespace browser_agent::testing {

using Words = std::vector<std::string>;

struct Run {
    int status = 0;
    std::string output;
    std::string messages;  // From stderr, or all that the terminal showed.
    Json result;           // The output, if it is JSON.
    std::vector<View> views;

    [[nodiscard]] std::string stop_reason() const { return text_at(result, "stopReason"); }
    // "ok" or the error's code for each action but done, with spaces between.
    [[nodiscard]] std::string codes() const;
    [[nodiscard]] const View& last() const { return views.at(views.size() - 1); }
};

class Program {
public:
    Program();

    // Does a task that starts on the site's front page, with `options` as the configuration file.
    Run run(const Script& script = {}, const Words& flags = {});
    Run call(const Words& arguments, std::string_view input = "");

    // The same in two halves, for what happens meanwhile. Finishing throws if the script could not be played.
    void start_run(const Script& script, const Words& flags = {});
    void start(const Words& arguments, std::string_view input = "");
    Run finish();
    void send_signal(int number) const;

    // Puts stdin and stderr on a pseudo-terminal from the next start on.
    void use_terminal();
    // Waits until the terminal has shown the text anew.
    void await_shown(std::string_view text);
    // Types a line once the terminal has shown the prompt anew.
    void answer(std::string_view prompt, const std::string& line);

    [[nodiscard]] const fs::path& home() const { return home_.path(); }
    [[nodiscard]] fs::path temporary_directory() const { return home() / "t"; }
    // Both return the file's path.
    std::string write(const std::string& name, std::string_view content) const;
    std::string write_script(const std::string& name, std::string_view shell_code) const;
    // Makes the browser start through a script, which first runs this code.
    void before_browser(std::string_view shell_code);

    // Of the one run that there has been.
    [[nodiscard]] fs::path run_folder() const;
    // The names of the files of every run, and the contents of its results and events.
    [[nodiscard]] std::string written() const;
    [[nodiscard]] bool has_browser() const;

    Site site;
    ScriptedModel model;
    Json options;
    Environment environment;

private:
    void read_terminal();

    ScratchDirectory home_;
    Descriptor keyboard_;
    Descriptor terminal_;
    std::string shown_;
    std::size_t answered_up_to_ = 0;
    std::optional<Subprocess> process_;
};

// Whether the condition comes true within a minute and a half.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

}  // namespace browser_agent::testing

// Checks that the text holds the part, and shows the text if it does not.
#define CHECK_HOLDS(text, part) CHECK_MESSAGE(::browser_agent::contains(text, part), std::string(text))
#define CHECK_LACKS(text, part) CHECK_FALSE_MESSAGE(::browser_agent::contains(text, part), std::string(text))
