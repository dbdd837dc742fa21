#include "cli/invocation/command.h"

#include <string_view>

#include "base/text.h"
#include "cli/terminal/terminal.h"

namespace browser_agent {

namespace embedded {
extern const std::string_view bash_completion;
extern const std::string_view zsh_completion;
extern const std::string_view fish_completion;
}  // namespace embedded

namespace {

ExitStatus completions(const Invocation& invocation) {
    const std::string shell = invocation.argument("SHELL");
    if (shell == "bash") print_result(trim(embedded::bash_completion));
    if (shell == "zsh") print_result(trim(embedded::zsh_completion));
    if (shell == "fish") print_result(trim(embedded::fish_completion));
    return ExitStatus::Done;
}

}  // namespace

CommandSpec completions_command_spec() {
    return {.name = "completions",
            .summary = "Print the script that makes a shell complete commands and flags.",
            .arguments = {{"SHELL", "", "bash, zsh or fish.", true, {"bash", "zsh", "fish"}}},
            .shown_options = {"logLevel"},
            .examples = "  source <(browser-agent completions bash)\n  browser-agent completions fish | source",
            .run = completions};
}

}  // namespace browser_agent
