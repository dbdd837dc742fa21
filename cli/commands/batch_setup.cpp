#include "cli/commands/batch_setup.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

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
constexpr const char* queue_password_variable = "REDISCLI_AUTH";

void refuse_what_jobs_cannot_share(const Options& options) {
    const auto refuse_if = [](bool is_set, std::string_view message) {
        if (is_set) throw Error(Code::BadInput, "{}", message);
    };
    refuse_if(options.confirm, "Jobs run unattended, so leave out confirm. Try one with `run --confirm` first.");
    refuse_if(!options.user_data_dir.empty(),
              "Jobs cannot share the profile of userDataDir. Save its login with `run --save-storage-state`, and give "
              "that file as --storage-state.");
    refuse_if(capabilities_of(options).belongs_to_person && options.storage_state.empty(),
              "With cdpUrl, jobs need --storage-state, or they would all work in the attached browser's own profile.");
    refuse_if(!options.save_storage_state.empty(),
              "Each job has a storage state of its own, so leave out saveStorageState.");
}

}  // namespace

std::vector<Argument> running_arguments() {
    return {{"--concurrency", "N", fmt::format("How many jobs run at once. (default: {})", default_concurrency)},
            {"--learn", "", "Run the first job alone, and replay its flow for the rest."},
            {"--flow", "FILE", "Replay this flow. It is rewritten when a job mends it."},
            {"--save-flow", "FILE", "Write the flow that is learnt or mended here."},
            {"--offline", "", "Call no model while replaying: a mismatch fails the job."}};
}

Argument queue_name_argument() {
    return {"--queue-name", "NAME", "Keeps apart the queues on one server. (default: jobs)"};
}

int concurrency_of(const Invocation& invocation) {
    const double count =
        parse_number(invocation.argument("--concurrency", std::to_string(default_concurrency))).value_or(0);
    if (count < 1 || count > most_concurrency || count != std::floor(count))
        throw Error(Code::BadInput, "--concurrency must be a whole number from 1 to {}.", most_concurrency);
    return static_cast<int>(count);
}

FlowSettings flow_settings_of(const Invocation& invocation) {
    const std::string given = invocation.argument("--flow");
    FlowSettings flows{.learns = invocation.arguments.contains("--learn"),
                       .offline = invocation.arguments.contains("--offline"),
                       .file = flow_file_of(invocation),
                       .on_learnt = [log = invocation.log](const Flow& flow) { warn_of_limits(flow, log); }};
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

JobRunner job_runner_for(const Invocation& invocation, const std::string& task, const FlowSettings& flows) {
    const Options& options = invocation.options;
    refuse_what_jobs_cannot_share(options);
    Resources resources = prepare_resources(options, prepare_host(invocation), task);
    const AskPerson ask_person = std::exchange(resources.ask_person, nullptr);
    resources.environment.variables.erase(queue_password_variable);
    if (flows.given) check_flow(*flows.given, resources);
    Models models;
    if (flows.needs_model()) {
        models = open_models(options, invocation.environment, invocation.log, ask_person,
                             Progress(setup_limit, invocation.stop));
    }
    return {std::move(resources), std::move(models), flows, with_report(nullptr, options, invocation.log)};
}

}  // namespace browser_agent
