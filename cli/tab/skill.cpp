// The `skill` command: a page in the Agent Skills format that teaches a coding agent `tab` and code mode.
#include "agent/code_mode/script.h"
#include "base/os/files.h"
#include "base/text.h"
#include "cli/invocation/command.h"
#include "cli/tab/verbs.h"
#include "cli/terminal/terminal.h"

namespace browser_agent {

namespace embedded {
extern const std::string_view skill_md;
}  // namespace embedded

namespace {

// The format wants the folder to have the skill's name.
constexpr std::string_view skill_file = "browser-agent/SKILL.md";
constexpr std::string_view our_mark = "generator: browser-agent skill install";

// From the first `start` to the end of the next `end`.
std::string_view passage(std::string_view text, std::string_view start, std::string_view end) {
    const std::size_t from = text.find(start);
    return trim(text.substr(from, text.find(end, from + start.size()) + end.size() - from));
}

std::string skill_text() {
    std::vector<std::string> verbs;
    for (const tab::Verb& verb : tab::verbs()) verbs.push_back(fmt::format("- `{}`: {}", verb.usage, verb.description));
    const std::string_view manual = script_documentation();
    std::string text = replace_all(embedded::skill_md, "@VERBS@", join(verbs, "\n"));
    text = replace_all(text, "@EXAMPLE@", passage(manual, "```js", "```"));
    return replace_all(text, "@GLOBALS@", passage(manual, "| name | job |", "\n\n"));
}

ExitStatus skill(const Invocation& invocation) {
    if (invocation.argument("VERB") == "print") {
        print_result(trim(skill_text()));
        return ExitStatus::Done;
    }
    const fs::path file = fs::absolute(fs::path(invocation.argument("FOLDER", ".agents/skills")) / skill_file);
    std::error_code absent;
    if (fs::exists(file, absent) && !contains(read_file(file), our_mark)) {
        throw Error(Code::BadInput, "{} was not written by this command, and stays. Move it, or give another FOLDER.",
                    file.string());
    }
    make_directories(file.parent_path());
    write_atomically(file, skill_text());
    if (invocation.options.json) {
        print_json({{"path", file.lexically_normal().string()}});
    } else {
        print_result(file.lexically_normal().string());
    }
    return ExitStatus::Done;
}

}  // namespace

CommandSpec skill_command_spec() {
    return {.name = "skill",
            .summary = "Write a SKILL.md that teaches a coding agent to use tab.",
            .arguments = {{"VERB", "", "install or print.", true, {"install", "print"}},
                          {"FOLDER", "", "The agent's folder of skills. (default: .agents/skills)"}},
            .shown_options = {"json"},
            .examples = "  browser-agent skill install\n  browser-agent skill install ~/.claude/skills",
            .run = skill};
}

}  // namespace browser_agent
