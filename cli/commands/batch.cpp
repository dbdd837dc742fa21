#include "agent/batch/batch.h"

#include <functional>
#include <optional>

#include "agent/batch/local_run.h"
#include "agent/batch/queue/submitter.h"
#include "agent/batch/results_table.h"
#include "agent/start.h"
#include "base/text.h"
#include "cli/commands/batch_display.h"
#include "cli/commands/batch_setup.h"
#include "cli/commands/flow_arguments.h"
#include "cli/invocation/named_files.h"
#include "cli/invocation/preparation.h"
#include "cli/terminal/live_line.h"
#include "cli/terminal/terminal.h"

namespace browser_agent {
namespace {

// Does the jobs that are due. Throws what kept it from doing them all.
using BatchWork = std::function<void(Batch&)>;

bool has(const Invocation& invocation, const std::string& argument) {
    return invocation.arguments.contains(argument);
}

std::string common_task(const Invocation& invocation, const FlowSettings& flows) {
    std::string task = invocation.argument("--task", flows.given ? flows.given->task : "");
    if (!flows.given || task == flows.given->task) return task;
    throw Error(Code::BadInput, "The flow was recorded for another task: {}. Leave out --task, or use --learn.",
                in_quotes(flows.given->task));
}

JobFile read_jobs(const Invocation& invocation, const FlowSettings& flows) {
    const Options& options = invocation.options;
    JobTemplate common{.task = common_task(invocation, flows),
                       .start_url = options.start_url,
                       .values = given_variables(invocation),
                       .check = [&options](const Task& task) { std::ignore = opening_actions(task, options); }};
    if (flows.given) common.variables = flows.given->variables;
    const std::string path = invocation.argument("JOBS");
    const std::string encoding = invocation.argument("--encoding", "UTF-8");
    if (path != "-") return {read_file(path), path, std::move(common), invocation.log, encoding};
    return {read_standard_input(Progress(setup_limit, invocation.stop), max_file_bytes), "stdin", std::move(common),
            invocation.log, encoding};
}

BatchSettings settings_of(const Invocation& invocation) {
    BatchSettings settings{.results = invocation.argument("--results"),
                           .shard = Shard::parse(invocation.argument("--shard", "0/1")),
                           .at_most_once = !has(invocation, "--no-at-most-once"),
                           .uses_queue = has(invocation, "--queue"),
                           .limit = whole_number_of(invocation, "--limit", 1, most_jobs)};
    if (has(invocation, "--at-most-once") && !settings.at_most_once)
        throw Error(Code::BadInput, "--at-most-once and --no-at-most-once contradict each other. Leave one out.");
    if (has(invocation, "--resume") || has(invocation, "--withdraw")) settings.start = BatchStart::Resume;
    if (has(invocation, "--retry-failed")) settings.start = BatchStart::RetryFailed;
    return settings;
}

void print_summary(const BatchPace& pace, const Invocation& invocation) {
    const std::string results = invocation.argument("--results");
    if (invocation.options.json) {
        Json summary = summary_json(pace);
        summary["results"] = fs::absolute(results);
        print_json(summary);
    } else {
        print_result(fmt::format("{}\nResults: {}", summary_text(pace), results));
    }
    if (pace.tally.left() > 0 && has(invocation, "--queue") && invocation.stop.stop_requested()) {
        invocation.log.info("The workers go on. Add --resume to collect their results, or --withdraw to stop them.");
    } else if (pace.tally.left() > 0) {
        invocation.log.info("Add --resume to run the jobs that have no result.");
    } else if (pace.tally.failed > pace.tally.in_doubt) {
        invocation.log.info("Add --retry-failed to run the failed jobs again.");
    }
    if (pace.tally.in_doubt > 0) {
        invocation.log.info(
            "Check the site for {} that may have acted and whose outcome is unknown. Only --retry-failed with "
            "--no-at-most-once runs every such job again.",
            counted(pace.tally.in_doubt, "failed job"));
    }
}

ExitStatus run_batch(const JobFile& jobs, const Invocation& invocation, const BatchWork& work) {
    const Log& log = invocation.log;
    const auto tell = [&](const Json& result) {
        if (log.shows(LogLevel::Info)) print_message(job_line(id_of(result), result));
    };
    Batch batch(jobs, settings_of(invocation), tell, log);
    const auto pace = [&, earlier = batch.tally().finished(), started = Clock::now()] {
        return BatchPace{batch.tally(), earlier, elapsed_since(started)};
    };
    std::optional<Error> obstacle;
    try {
        const LiveLine bar(log, [&](std::size_t columns) { return progress_bar(pace(), columns); });
        work(batch);
    } catch (const Error& error) {
        obstacle = error;
        if (error.code() != Code::Interrupted) log.error("{}", error.what());
    }
    const BatchPace end = pace();
    print_summary(end, invocation);
    if (const fs::path table = invocation.argument("--csv"); !table.empty()) {
        require_kind("--csv", table, FileKind::Table);
        write_atomically(table, results_table(batch.results(), jobs));
    }
    if (obstacle) return exit_status_for(obstacle->code());
    const bool is_whole = end.tally.failed == 0 && end.tally.left() == end.tally.beyond_limit;
    return is_whole ? ExitStatus::Done : ExitStatus::NotDone;
}

ExitStatus batch_locally(const Invocation& given) {
    const FlowSettings flows = flow_settings_of(given);
    const Invocation invocation = with_flow_defaults(given, flows);
    for (const char* name : {"--withdraw", "--queue-name"}) {
        if (has(invocation, name)) throw Error(Code::BadInput, "{} needs --queue.", name);
    }
    const int concurrency = concurrency_of(invocation);
    const JobFile jobs = read_jobs(invocation, flows);
    JobRunner runner = job_runner_for(invocation, common_task(invocation, flows), flows);
    Budget budget(invocation.options.max_tokens, invocation.options.max_cost);
    return run_batch(jobs, invocation,
                     [&](Batch& batch) { run_locally(batch, runner, budget, concurrency, invocation.stop); });
}

ExitStatus batch_on_queue(const Invocation& invocation) {
    for (const Argument& argument : running_arguments()) {
        if (!has(invocation, argument.name)) continue;
        invocation.log.warn("{} has no effect with --queue. Give it to the workers, which run the jobs.",
                            argument.name);
    }
    const Options& options = invocation.options;
    const JobFile jobs = read_jobs(invocation, FlowSettings());
    Queue queue(queue_address_of(invocation), invocation.log, Progress(queue_timeout, invocation.stop));
    const Submission submission{.limits = {options.max_tokens, options.max_cost},
                                .start_url = options.start_url,
                                .withdraws = has(invocation, "--withdraw")};
    return run_batch(jobs, invocation,
                     [&](Batch& batch) { run_on_queue(batch, queue, submission, invocation.log, invocation.stop); });
}

ExitStatus batch(const Invocation& invocation) {
    prepare_outputs(invocation);
    std::ignore = settings_of(invocation);  // A mistake in them should not be found after a model's download.
    return has(invocation, "--queue") ? batch_on_queue(invocation) : batch_locally(invocation);
}

}  // namespace

CommandSpec batch_command_spec() {
    std::vector<Argument> arguments{
        {"JOBS", "", "A file of CSV or JSON Lines, or - for standard input.", true},
        {"--encoding", "NAME", "That of a job file without a byte order mark, such as windows-1252. (default: UTF-8)"},
        {"--results", "FILE", "Gets a line of JSON for each job, as it ends.", true},
        {"--task", "TEMPLATE", "The task for rows that have none. {name} stands for the row's value of that name."},
        variable_argument("The value for {NAME} in rows that have none."),
        {"--csv", "FILE", "At the end, write the results as a table too."},
        {"--resume", "", "Go on with the results file: run only the jobs that have no line in it."},
        {"--retry-failed", "", "As --resume, and run the failed jobs again."},
        {"--at-most-once", "", "Hold back a job that has acted and whose outcome is unknown. This is the default."},
        {"--no-at-most-once", "", "Run such a job again, although it may then be done twice."},
        {"--limit", "N", "Run only the first N jobs that are due, as a trial. --resume goes on from there."},
        {"--shard", "I/N", "Do only every Nth job, from the Ith. I counts from 0."}};
    std::ranges::move(running_arguments(), std::back_inserter(arguments));
    arguments.insert(arguments.end(),
                     {{"--queue", "URL", "Hand the jobs to workers, through Redis or Valkey at this redis:// URL."},
                      queue_name_argument(),
                      {"--withdraw", "", "Take back the jobs that still wait in the queue, and collect the rest."}});
    return {.name = "batch",
            .summary = "Do many tasks side by side, from a file of jobs.",
            .arguments = std::move(arguments),
            .examples = R"(  browser-agent batch items.csv --task "Order {quantity} of {item}" --results orders.jsonl \
      --start-url https://shop.example.com --storage-state login.json --learn --max-cost 5
  browser-agent batch jobs.jsonl --results out.jsonl --resume --csv out.csv
  browser-agent batch jobs.jsonl --results out.jsonl --queue redis://queue.example.com)",
            .run = batch};
}

}  // namespace browser_agent
