#include "cli/terminal/terminal.h"

#include <termios.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/error.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/terminal/console.h"
#include "cli/terminal/polling.h"

namespace browser_agent {
namespace {

// Returns what puts the terminal back.
Cleanup set_echo(Echo echo) {
    termios before{};
    tcgetattr(STDIN_FILENO, &before);
    termios now = before;
    if (echo == Echo::Hidden) now.c_lflag = (now.c_lflag & ~ECHO) | ECHONL;
    // What was typed before the question cannot be its answer.
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &now);
    return on_release([before] { tcsetattr(STDIN_FILENO, TCSANOW, &before); });
}

std::optional<std::string> read_line(const Progress& progress) {
    std::string line;
    while (read_more(STDIN_FILENO, line, progress)) {
        if (const auto end = line.find('\n'); end != std::string::npos) return line.substr(0, end);
    }
    return std::nullopt;
}

}  // namespace

void print_result(std::string_view text) {
    Console::of_this_process().write(STDOUT_FILENO, {{fmt::format("{}\n", text)}});
}

void print_message(StyledText line) {
    line.push_back({"\n"});
    Console::of_this_process().write(STDERR_FILENO, line);
}

void print_json(const Json& value) {
    // Escaping everything beyond ASCII keeps the data whole where printable() would drop a character.
    const std::string text = to_text(value, 2);
    print_result(printable(text) == text ? text : value.dump(2, ' ', true, Json::error_handler_t::replace));
}

std::string read_standard_input(const Progress& progress, std::size_t limit) {
    std::string text;
    while (read_more(STDIN_FILENO, text, progress)) {
        if (text.size() > limit) throw Error(Code::BadInput, "The input is longer than {} KiB.", limit >> 10);
    }
    return text;
}

Log stderr_log(LogLevel threshold) {
    return {threshold, [](LogLevel level, std::string_view message) {
                Span label;
                if (level == LogLevel::Warn) label = {"Warning: ", Style::Yellow};
                if (level == LogLevel::Error) label = {"Error: ", Style::Red};
                print_message({label, {std::string(message), level == LogLevel::Debug ? Style::Faint : Style::Plain}});
            }};
}

bool has_typed_line() {
    // What is typed while the program is in the background is the shell's.
    if (const pid_t foreground = tcgetpgrp(STDIN_FILENO); foreground > 0 && foreground != getpgrp()) return false;
    pollfd input{STDIN_FILENO, POLLIN, 0};
    return poll(&input, 1, 0) > 0 && input.revents == POLLIN;
}

AskPerson person_at_terminal(Echo echo) {
    if (isatty(STDIN_FILENO) == 0 || isatty(STDERR_FILENO) == 0) return nullptr;
    return [echo](std::string_view question, const Progress& progress) {
        Console& console = Console::of_this_process();
        const auto hidden = console.hide_live_line();
        const auto restore = set_echo(echo);
        console.write(STDERR_FILENO, {{std::string(trim(question))}, {echo == Echo::Hidden ? " " : "\n> "}});
        try {
            auto line = read_line(progress);
            if (!line) print_message({});  // No Enter has ended the prompt's line.
            return line;
        } catch (const Error&) {
            print_message({});
            throw;
        }
    };
}

}  // namespace browser_agent
