#include "cli/report/report.h"

#include "cli/invocation/command.h"
#include "cli/invocation/named_files.h"
#include "cli/report/batch_report.h"
#include "cli/terminal/terminal.h"

namespace browser_agent {
namespace {

ExitStatus report(const Invocation& invocation) {
    prepare_outputs(invocation);
    const fs::path source = invocation.argument("PATH");
    const auto write = is_results_file(source) ? write_batch_report : write_report;
    print_result(write(source, invocation.argument("--output"), invocation.log).string());
    return ExitStatus::Done;
}

}  // namespace

CommandSpec report_command_spec() {
    return {.name = "report",
            .summary = "Write a run or a batch as an HTML page, and print its path.",
            .arguments = {{"PATH", "", "A run's folder, or a batch's results file.", true},
                          {"--output", "FILE",
                           "Where to write the page. (default: report.html in the run's folder, or the results file's "
                           "name with .html)"}},
            .shown_options = {"logLevel"},
            .examples =
                "  browser-agent report browser-runs/20260114-093012-4f2a9c\n"
                "  browser-agent report browser-runs/20260114-093012-4f2a9c --output checkout.html\n"
                "  browser-agent report orders.jsonl",
            .run = report};
}

}  // namespace browser_agent
