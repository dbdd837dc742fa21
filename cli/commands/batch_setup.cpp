#include "cli/commands/batch_setup.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <utility>

#include "agent/batch/job_file.h"
#include "agent/flow/flow_file.h"
#include "agent/run.h"
#include "base/text.h"
#include "cli/commands/flow_arguments.h"
#include "cli/commands/task.h"
#include "cli/invocation/preparation.h"
#include "cli/report/report.h"

namespace browser_agent {
namespace {

constexpr int default_concurrency = 4;
constexpr int most_concurrency = 128;
constexpr double least_rate = 0.01;
constexpr const char* queue_password_variable = "REDISCLI_AUTH";

void refuse_what_jobs_cannot_share(const Options& options) {
    const auto refuse_if = [](bool is_set, std::string_view message) {
        if (is_set) throw Error(Code::BadInput, "{}", message);
    };
    refuse_if(options.confirm, "Jobs run unattended, so leave out confirm. Try one with `run --confirm` first.");
    refuse_if(!options.user_data_dir.empty(),
              "Jobs cannot share the profile of userDataDir. Save its login with `run --save-storage-state`, and give "
              "that file as --storage-state.");
    refuse_if(!capabilities_of(options).moves_logins,
              "Each job needs a context of its own, which the extension cannot make. Choose another backend.");
    refuse_if(capabilities_of(options).belongs_to_person && options.storage_state.empty(),
              "With cdpUrl, jobs need --storage-state, or they would all work in the attached browser's own profile.");
    refuse_if(!options.save_storage_state.empty(),
              "Each job has a storage state of its own, so leave out saveStorageState.");
}

// From "30/min".
Duration interval_of(const std::string& rate) {
    const std::map<std::string, Duration> units{{"s", 1s}, {"min", 1min}, {"h", 1h}};
    const auto slash = rate.find('/');
    const auto unit = slash == std::string::npos ? units.end() : units.find(rate.substr(slash + 1));
    const double jobs = parse_number(rate.substr(0, slash)).value_or(0);
    if (unit == units.end() || jobs < least_rate) {
        throw Error(Code::BadInput, "--rate takes a number of jobs from {} on, and then /s, /min or /h, as in 30/min.",
                    least_rate);
    }
    return std::chrono::ceil<Duration>(unit->second / jobs);
}

JobRules job_rules_of(const Invocation& invocation) {
    JobRules rules{.starts = {.failures_in_a_row = whole_number_of(invocation, "--failures-in-a-row", 0, most_jobs)},
                   .step_wait = seconds_of(invocation, "--wait")};
    if (invocation.arguments.contains("--rate")) rules.starts.interval = interval_of(invocation.argument("--rate"));
    if (const auto pause = seconds_of(invocation, "--pause")) rules.starts.first_pause = *pause;
    return rules;
}

// What an earlier start of the batch has learnt. Nothing if the task or the start URL has changed since.
std::optional<Flow> flow_saved_earlier(const fs::path& file, const std::string& task, const Resources& resources) {
    if (std::error_code absent; !fs::exists(file, absent)) return std::nullopt;
    try {
        Flow flow = load_flow(file);
        if (flow.task != task || flow.start_url != resources.options.start_url) return std::nullopt;
        check_flow(flow, resources);
        resources.log.info("Going on with the flow in {}. To learn anew, delete it.", file.string());
        return flow;
    } catch (const Error& error) {
        resources.log.info("The flow is learnt anew, as the saved one does not serve. {}", error.what());
        return std::nullopt;
    }
}

}  // namespace

std::vector<Argument> running_arguments() {
    return {
        {"--concurrency", "N", fmt::format("How many jobs run at once. (default: {})", default_concurrency)},
        {"--rate", "N/min", "Start jobs no faster than this, evenly spaced. Also N/s or N/h."},
        {"--failures-in-a-row", "N",
         fmt::format("Pause, and then stop, after this many with one cause. 0 never does. (default: {} for the "
                     "site, the login or the browser, else {})",
                     most_common_failures, most_row_failures)},
        {"--pause", "SECONDS", "The first such pause. Two more follow, each three times as long. (default: 10)"},
        {"--learn", "", "Run the first job alone, and replay its flow for the rest."},
        {"--flow", "FILE", "Replay this flow. It is rewritten when a job mends it."},
        {"--save-flow", "FILE", "Write the flow that is learnt or mended here."},
        {"--frozen", "", "Never change the flow of --flow. The model still judges and finishes each job."},
        {"--offline", "", "Call no model while replaying: a mismatch fails the job."},
        {"--wait", "SECONDS", "How long a replayed step waits for its element, and for what follows. (default: 10)"}};
}

Argument queue_name_argument() {
    return {"--queue-name", "NAME", "Keeps apart the queues on one server. (default: jobs)"};
}

std::optional<int> whole_number_of(const Invocation& invocation, const std::string& argument, int least, int most) {
    if (!invocation.arguments.contains(argument)) return std::nullopt;
    const auto number = parse_number(invocation.argument(argument));
    if (!number || *number < least || *number > most || *number != std::floor(*number))
        throw Error(Code::BadInput, "{} must be a whole number from {} to {}.", argument, least, most);
    return static_cast<int>(*number);
}

int concurrency_of(const Invocation& invocation) {
    return whole_number_of(invocation, "--concurrency", 1, most_concurrency).value_or(default_concurrency);
}

FlowSettings flow_settings_of(const Invocation& invocation) {
    const std::string given = invocation.argument("--flow");
    FlowSettings flows{.learns = invocation.arguments.contains("--learn"),
                       .offline = invocation.arguments.contains("--offline"),
                       .is_frozen = invocation.arguments.contains("--frozen"),
                       .file = flow_file_of(invocation),
                       .on_learnt = [log = invocation.log](const Flow& flow) { warn_of_limits(flow, log); }};
    if (flows.is_frozen && (given.empty() || flows.learns || !flows.file.empty()))
        throw Error(Code::BadInput, "--frozen needs --flow, and goes with neither --learn nor --save-flow.");
    if (flows.file.empty()) flows.file = given;
    if (!given.empty()) flows.given = load_flow(given);
    if (!flows.learns && !flows.given && (flows.offline || !flows.file.empty()))
        throw Error(Code::BadInput, "{} needs --learn or --flow.", flows.offline ? "--offline" : "--save-flow");
    return flows;
}

Invocation with_flow_defaults(Invocation invocation, const FlowSettings& flows) {
    if (invocation.options.start_url.empty() && flows.given) invocation.options.start_url = flows.given->start_url;
    return invocation;
}

QueueAddress queue_address_of(const Invocation& invocation) {
    QueueAddress address{RedisAddress::parse(invocation.argument("--queue"))};
    if (address.server.password.empty())
        address.server.password = invocation.environment.get(queue_password_variable).value_or("");
    address.name = invocation.argument("--queue-name", address.name);
    const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.'; };
    if (address.name.empty() || !std::ranges::all_of(address.name, is_plain))
        throw Error(Code::BadInput, "--queue-name may have only letters, digits, -, _ and full stops.");
    return address;
}

JobRunner job_runner_for(const Invocation& invocation, const std::string& task, FlowSettings flows) {
    const Options& options = invocation.options;
    refuse_what_jobs_cannot_share(options);
    const JobRules rules = job_rules_of(invocation);
    Resources resources = prepare_resources(options, prepare_host(invocation), task);
    const AskPerson ask_person = std::exchange(resources.ask_person, nullptr);
    resources.environment.variables.erase(queue_password_variable);
    if (flows.given) {
        check_flow(*flows.given, resources);
    } else if (invocation.arguments.contains("--resume") || invocation.arguments.contains("--retry-failed")) {
        flows.given = flow_saved_earlier(flows.file, task, resources);
    }
    Models models;
    if (flows.needs_model()) {
        models = open_models(options, invocation.environment, invocation.log, ask_person,
                             Progress(setup_limit, invocation.stop));
    }
    return {std::move(resources), std::move(models), std::move(flows), rules,
            with_report(nullptr, options, invocation.log)};
}

}  // namespace browser_agent
