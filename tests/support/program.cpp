#include "tests/support/program.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <thread>

#include "cdp/browser.h"
#include "cdp/extension/registration.h"
#include "tests/support/built_program.h"
#include "tests/support/everyday_browser.h"

namespace browser_agent::testing {
namespace {

Descriptor opened(const fs::path& path, int flags) {
    return Descriptor(open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY, 0600));
}

}  // namespace

std::string Run::codes() const {
    Words codes;
    for (const Json& step : member(result, "steps")) {
        for (const Json& action : member(step, "actions")) {
            const std::string code = text_at(member(action, "error"), "code", "ok");
            if (text_at(action, "action") != "done" || code != "ok") codes.push_back(code);
        }
    }
    return join(codes, " ");
}

Program::Program() : options{{"startUrl", site.url()}}, home_(Environment::of_this_process().temporary_directory()) {
    make_directories(temporary_directory());
    environment.variables = {{"PATH", Environment::of_this_process().get("PATH").value_or("/usr/bin")},
                             {"HOME", home()},
                             {"TMPDIR", temporary_directory()},
                             {"BROWSER_AGENT_MODEL", "openai/scripted"},
                             {"OPENAI_BASE_URL", model.url()},
                             {"OPENAI_API_KEY", "key-of-the-scripted-model"}};
    // They say where a sanitizer writes its reports, which would otherwise be lost with the program's stderr.
    for (const char* name : {"ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"}) {
        if (const auto value = Environment::of_this_process().get(name)) environment.variables[name] = *value;
    }
    site.page("/", "<h1>Front page</h1><button>Idle</button>");
    if (!tests_extension()) return;
    // The list stands for a person who allows every site that a test does not rule out.
    write(".config/browser-agent/config.json", R"({"backend": "extension", "allowedDomains": "*"})");
    fs::create_symlink(extension_home(shared_everyday_browser().environment()), extension_home(environment));
}

Run Program::run(const Script& script, const Words& flags) {
    start_run(script, flags);
    return finish();
}

Run Program::call(const Words& arguments, std::string_view input) {
    start(arguments, input);
    return finish();
}

void Program::start_run(const Script& script, const Words& flags) {
    model.play(script);
    Words arguments{"run", "Do as the page says.", "--json", "--config", write("options.json", to_text(options))};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    start(arguments);
}

void Program::start(const Words& arguments, std::string_view input) {
    const Descriptor in = opened(write("stdin", input), O_RDONLY);
    const Descriptor out = opened(write("stdout", ""), O_WRONLY);
    const Descriptor errors = opened(write("stderr", ""), O_WRONLY);
    Command command{{"env", "-C", home(), built_program()},
                    environment,
                    {{0, in.number()}, {1, out.number()}, {2, errors.number()}}};
    if (terminal_.is_open()) command.descriptors[0] = command.descriptors[2] = terminal_.number();
    command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
    shown_.clear();
    answered_up_to_ = 0;
    process_.emplace(command);
}

Run Program::finish() {
    std::optional<int> status;
    for (const Progress timeout(5min); !status && !timeout.expired(); read_terminal())
        status = process_.value().wait(Progress(20ms));
    process_.reset();
    Run run{.status = status.value_or(-1),
            .output = read_file(home() / "stdout"),
            .messages = shown_ + read_file(home() / "stderr"),
            .views = model.views()};
    run.result = parse_json(run.output).value_or(nullptr);
    if (!status) throw std::runtime_error("The program did not end:\n" + run.messages);
    if (!model.mishap().empty()) throw std::runtime_error(model.mishap());
    return run;
}

void Program::send_signal(int number) const {
    kill(process_.value().id(), number);
}

void Program::use_terminal() {
    keyboard_ = opened("/dev/ptmx", O_RDWR | O_NONBLOCK);
    std::array<char, 64> name{};
    if (unlockpt(keyboard_.number()) != 0 || ptsname_r(keyboard_.number(), name.data(), name.size()) != 0)
        throw std::runtime_error("No pseudo-terminal could be opened.");
    terminal_ = opened(name.data(), O_RDWR);
}

void Program::await_shown(std::string_view text) {
    const bool was_shown = eventually([&] {
        read_terminal();
        return shown_.find(text, answered_up_to_) != std::string::npos;
    });
    if (!was_shown) throw std::runtime_error(fmt::format("The terminal did not show {}:\n{}", in_quotes(text), shown_));
    answered_up_to_ = shown_.size();
}

void Program::answer(std::string_view prompt, const std::string& line) {
    await_shown(prompt);
    if (!write_all(keyboard_.number(), line + '\n')) throw std::runtime_error("The terminal takes no input.");
}

void Program::read_terminal() {
    std::array<char, 4096> block{};
    for (ssize_t count = 0; (count = read(keyboard_.number(), block.data(), block.size())) > 0;)
        shown_.append(block.data(), count);
}

std::string Program::write(const std::string& name, std::string_view content) const {
    const fs::path path = home() / name;
    make_directories(path.parent_path());
    write_atomically(path, content, Readers::Anyone, Durability::Cached);
    return path;
}

std::string Program::write_script(const std::string& name, std::string_view shell_code) const {
    std::string path = write(name, fmt::format("#!/bin/sh\n{}\n", shell_code));
    fs::permissions(path, fs::perms::owner_all);
    return path;
}

void Program::before_browser(std::string_view shell_code) {
    Options chosen;
    chosen.browser_path = text_at(options, "browserPath");
    options["browserPath"] = write_script(
        "browser", fmt::format("{}\nexec '{}' \"$@\"", shell_code, find_browser(chosen, environment).string()));
}

fs::path Program::run_folder() const {
    for (const auto& entry : fs::directory_iterator(home() / "browser-runs")) {
        if (entry.is_directory()) return entry.path();
    }
    throw std::runtime_error("No run has a folder.");
}

std::string Program::written() const {
    std::string all;
    for (const auto& entry : fs::recursive_directory_iterator(home() / "browser-runs")) {
        all += entry.path().string() + '\n';
        if (entry.path().extension().string().starts_with(".json")) all += read_file(entry.path());
    }
    return all;
}

bool Program::has_browser() const {
    return std::ranges::any_of(fs::directory_iterator("/proc"), [&](const fs::directory_entry& process) {
        std::string command_line;
        std::getline(std::ifstream(process.path() / "cmdline"), command_line);
        return contains(command_line, "--user-data-dir=" + temporary_directory().string());
    });
}

bool eventually(const std::function<bool()>& condition) {
    for (const Progress timeout(90s); !timeout.expired(); std::this_thread::sleep_for(10ms)) {
        if (condition()) return true;
    }
    return false;
}

}  // namespace browser_agent::testing
