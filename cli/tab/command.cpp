#include "cli/invocation/command.h"

#include <array>

#include "base/os/files.h"
#include "base/text.h"
#include "base/text/encoding.h"
#include "cli/command_line.h"
#include "cli/invocation/named_files.h"
#include "cli/tab/client.h"
#include "cli/tab/daemon.h"
#include "cli/tab/forwarded_command.h"
#include "cli/tab/verbs.h"
#include "cli/tab/wire.h"
#include "cli/terminal/terminal.h"

namespace browser_agent {
namespace {

using namespace tab;

constexpr std::array word_names{"WORD", "WORD2", "WORD3"};
constexpr double longest_idle_seconds = 7 * 24 * 3600;

Duration idle_limit(const Invocation& invocation) {
    const double seconds = parse_number(invocation.argument("--idle", "1800")).value_or(0);
    if (seconds <= 0 || seconds > longest_idle_seconds)
        throw Error(Code::BadInput, "--idle takes a number of seconds above 0, up to {}.", longest_idle_seconds);
    return std::chrono::ceil<Duration>(std::chrono::duration<double>(seconds));
}

// Files are read and written here, since the background process has another working folder.
struct Request {
    Json arguments;
    fs::path picture_file;
};

// Whether request_for may look at the working folder or at stdin.
bool takes_file(const ToolSpec& tool) {
    return tool.form.name == "screenshot" || tool.form.name == "run_javascript" ||
           std::ranges::count(tool.form.fields, "path", &Field::name) > 0;
}

// For a path or a list of them. What names no file here is left for the background process to judge.
void make_absolute(Json& path) {
    std::error_code unreadable;
    if (path.is_string() && fs::exists(path.get<std::string>(), unreadable))
        path = fs::absolute(path.get<std::string>());
    if (!path.is_array()) return;
    for (Json& each : path) make_absolute(each);
}

Request request_for(const ToolSpec& tool, const Invocation& invocation) {
    std::vector<std::string> words;
    for (const char* name : word_names) {
        if (invocation.arguments.contains(name)) words.push_back(invocation.argument(name));
    }
    std::map flags(invocation.arguments.begin(), invocation.arguments.end());
    std::erase_if(flags, [](const auto& given) {
        return !given.first.starts_with("--") || given.first == "--browser" || given.first == "--idle";
    });

    Request request;
    const auto take_word = [&] {
        std::string word = words.front();
        words.erase(words.begin());
        return word;
    };
    if (tool.form.name == "screenshot" && !words.empty()) {
        request.picture_file = take_word();
        prepare_outputs(invocation, {{"screenshot", request.picture_file, FileKind::Picture, true}});
        const std::string extension = ascii_lower(request.picture_file.extension().string());
        flags["--format"] = extension == ".jpg" || extension == ".jpeg" ? "jpeg" : "png";
    }
    if (tool.form.name == "run_javascript") {
        if (words.empty() && !flags.contains("--code"))
            throw Error(Code::BadInput, "script needs a file, - for stdin, or --code.");
        if (!words.empty()) {
            const std::string file = take_word();
            const Progress progress(invocation.options.timeout, invocation.stop);
            flags["--code"] = file == "-" ? decode_text(read_standard_input(progress), "stdin") : read_text_file(file);
        }
        flags.try_emplace("--summary", "A program from the shell");
    }
    request.arguments = arguments_for(tool, words, flags);
    if (tool.form.name != "write_file" && request.arguments.contains("path")) make_absolute(request.arguments["path"]);
    return request;
}

std::vector<std::string> save_pictures(const Json& pictures, const fs::path& chosen, const Options& options) {
    std::vector<std::string> paths;
    for (const Json& picture : pictures) {
        fs::path path = chosen;
        if (path.empty()) {
            make_untracked_directory(options.output_dir);
            path = fs::path(options.output_dir) / fmt::format("tab-{}{}", random_hex(6), text_at(picture, "extension"));
        }
        write_atomically(path, from_base64(text_at(picture, "data")).value_or(""),
                         chosen.empty() ? Readers::OwnerOnly : Readers::Anyone, Durability::Cached);
        paths.push_back(fs::absolute(path).lexically_normal());
    }
    return paths;
}

// With its pictures saved, and with its data or its text, whichever is to be printed.
Json presented(Json answer, const fs::path& picture_file, const Options& options) {
    const auto pictures = save_pictures(member(answer, "pictures"), picture_file, options);
    if (!pictures.empty()) answer["data"]["pictures"] = pictures;
    std::string text = text_at(answer, "text");
    for (const std::string& path : pictures) text += "\nSaved " + path;
    answer["text"] = text;
    answer.erase("pictures");
    answer.erase(options.json ? "text" : "data");
    return answer;
}

// A click in a browser that has just started could only fail, and would hide that the old one is gone.
IfAbsent if_absent_for(const ToolSpec& tool) {
    return tool.scope == Scope::Connection ? IfAbsent::GiveUp : IfAbsent::Start;
}

std::string browser_name(const Invocation& invocation) {
    return invocation.argument("--browser", std::string(default_browser_name));
}

ExitStatus list_browsers(const DaemonAddress& address, const Options& options) {
    const auto names = address.running_names();
    if (options.json) print_json({{"browsers", names}});
    if (!options.json && !names.empty()) print_result(join(names, "\n"));
    return ExitStatus::Done;
}

ExitStatus run_tab(const Invocation& invocation) {
    const std::string verb = invocation.argument("VERB");
    const Duration idle = idle_limit(invocation);
    const DaemonAddress address(invocation.environment, browser_name(invocation));
    if (verb == "list") return list_browsers(address, invocation.options);
    if (verb == serving_verb) {
        serve_commands(address, idle, invocation);
        return ExitStatus::Done;
    }

    const ToolSpec& tool = tool_for(verb);
    const Request request = request_for(tool, invocation);
    const auto print = [&](const Json& answer) {
        return print_answer(presented(answer, request.picture_file, invocation.options), invocation.log);
    };
    if (const auto answer = call_daemon(address, tool.form.name, request.arguments, if_absent_for(tool), invocation))
        return print(*answer);

    const Error absence(Code::ConnectionNotFound, "No browser named {} is running. Start it with `tab open URL`.",
                        in_quotes(address.name()));
    if (tool.form.name != "connection_finalize") return print(message_for({.error = absence}));
    return print(message_for({.text = "No such browser is running."}));
}

// Nothing if its options may come from a file that only the caller's own process can find.
std::optional<Invocation> forwarded_invocation(const Json& message) {
    const auto words = member(message, "words").get<std::vector<std::string>>();
    std::vector<const char*> pointers;
    std::ranges::transform(words, std::back_inserter(pointers), [](const std::string& word) { return word.c_str(); });
    const auto line = parse_command_line(static_cast<int>(pointers.size()), pointers.data());
    if (!line || line->sources.file || line->sources.flags.size() > line->sources.flags.count("json"))
        return std::nullopt;

    Invocation invocation{line->arguments};
    for (const auto& [name, value] : member(message, "environment").items())
        invocation.environment.variables[name] = value.get<std::string>();
    if (invocation.environment.config_directory().is_relative()) return std::nullopt;
    invocation.settings = gather_settings(line->sources, invocation.environment);
    invocation.options = load_options(invocation.settings);
    if (!invocation.options.env_file.empty()) return std::nullopt;
    invocation.options.output_dir = fs::path(text_at(message, "folder")) / invocation.options.output_dir;
    return invocation;
}

}  // namespace

std::optional<ForwardedCommand> tab::read_forwarded_command(const Json& message) {
    if (integer_at(message, "version") != wire_version) return std::nullopt;
    try {
        const auto invocation = forwarded_invocation(message);
        if (!invocation || browser_name(*invocation) != text_at(message, "browser")) return std::nullopt;
        const ToolSpec& tool = tool_for(invocation->argument("VERB"));
        if (takes_file(tool) || invocation->arguments.contains("--idle")) return std::nullopt;
        return ForwardedCommand{.acceptance = {{"accepted", true},
                                               {"logLevel", static_cast<int>(invocation->options.log_level)},
                                               {"mayEnd", may_end_daemon(tool.form.name, if_absent_for(tool))}},
                                .request = request_message(tool.form.name, request_for(tool, *invocation).arguments,
                                                           invocation->settings, flag_at(message, "canAsk")),
                                .present = [options = invocation->options](Json answer) {
                                    return presented(std::move(answer), {}, options);
                                }};
    } catch (const std::exception&) {
        // The command meets the same mistake in its own process, and reports it there.
        return std::nullopt;
    }
}

CommandSpec tab_command_spec() {
    std::vector<Argument> arguments{
        {"VERB", "", "What to do, from the list below.", true},
        {word_names[0], "",
         "The verb's fields, in order. Each is a flag too, as in --index 12, --submit or --no-clear."},
        {word_names[1]},
        {word_names[2]},
        {"--browser", "NAME", "Which browser, if there are to be several. They share nothing. (default: default)"},
        {"--idle", "SECONDS", "On the first command: how long the browser stays up without another. (default: 1800)"}};
    std::ranges::move(field_flags(), std::back_inserter(arguments));
    std::string verb_list;
    for (const Verb& verb : verbs()) verb_list += "\n  " + verb.usage;
    return {.name = "tab",
            .summary = "Drive a browser from the shell. It stays up between commands.",
            .arguments = std::move(arguments),
            .shown_options = {"Secrets and domains", "Browser", "files", "uploads", "allowEvaluate", "confirm", "json"},
            .examples = R"(  browser-agent tab open https://example.com
  browser-agent tab type 13 "blue lantern" --submit
  browser-agent tab click 12; browser-agent tab click "Sign in"; browser-agent tab click 640,312
  browser-agent tab screenshot page.png
  browser-agent tab script steps.js
  browser-agent tab close

Verbs:)" + verb_list,
            .run = run_tab};
}

}  // namespace browser_agent
