#include "cli/report/report.h"

#include "cli/invocation/command.h"
#include "cli/invocation/named_files.h"
#include "cli/terminal/terminal.h"

namespace browser_agent {
namespace {

ExitStatus report(const Invocation& invocation) {
    prepare_outputs(invocation);
    print_result(
        write_report(invocation.argument("RUN_DIR"), invocation.argument("--output"), invocation.log).string());
    return ExitStatus::Done;
}

}  // namespace

CommandSpec report_command_spec() {
    return {.name = "report",
            .summary = "Write one run as an HTML page, and print its path.",
            .arguments = {{"RUN_DIR", "", "The run's folder.", true},
                          {"--output", "FILE", "Where to write the page. (default: report.html in the run's folder)"}},
            .shown_options = {"logLevel"},
            .examples =
                "  browser-agent report browser-runs/20260114-093012-4f2a9c\n"
                "  browser-agent report browser-runs/20260114-093012-4f2a9c --output checkout.html",
            .run = report};
}

}  // namespace browser_agent
