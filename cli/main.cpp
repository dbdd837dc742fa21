#include "base/error.h"
#include "cdp/extension/native_host.h"
#include "cli/command_line.h"
#include "cli/terminal/console.h"
#include "cli/terminal/signals.h"
#include "cli/terminal/terminal.h"
#include "config/env_file.h"

namespace browser_agent {
namespace {

ExitStatus run_program(int count, const char* const* words, const std::stop_token& stop) {
    Log log = stderr_log(LogLevel::Error);
    try {
        if (count > 1 && is_started_by_extension(words[1])) {
            serve_extension(words[0], words[1], stop);
            return ExitStatus::Done;
        }
        const auto line = parse_command_line(count, words);
        if (!line) return ExitStatus::Done;
        const Environment environment = Environment::of_this_process();
        const Settings settings = gather_settings(line->sources, environment);
        const Options options = load_options(settings);
        log = stderr_log(options.log_level);
        const ExitStatus status = line->command.run({line->arguments, options, with_env_file(environment, options), log,
                                                     stop, settings, line->sources.file.value_or("")});
        Console::of_this_process().require_output_written();
        return status;
    } catch (const Error& error) {
        log.error("{}", error.what());
        return exit_status_for(error.code());
    } catch (const std::exception& error) {
        log.error("Internal error: {}", error.what());
        return ExitStatus::NotDone;
    }
}

}  // namespace
}  // namespace browser_agent

int main(int argc, char** argv) {
    browser_agent::reserve_standard_streams();
    const browser_agent::Signals signals;
    const auto status = browser_agent::run_program(argc, argv, signals.stop_token());
    return signals.exit_status() != 0 ? signals.exit_status() : static_cast<int>(status);
}
