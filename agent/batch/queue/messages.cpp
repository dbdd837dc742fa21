#include "agent/batch/queue/messages.h"

namespace browser_agent {
namespace {

constexpr int message_version = 1;

}  // namespace

std::string job_message(const Job& job) {
    return to_text({{"version", message_version},
                    {"task", job.task.text},
                    {"vars", job.task.variables},
                    {"startUrl", job.task.start_url},
                    {"atMostOnce", job.at_most_once}});
}

void read_job_message(std::string_view message, Job& job) {
    const Json fields = parse_json(message).value_or(nullptr);
    if (integer_at(fields, "version") != message_version || text_at(fields, "task").empty())
        throw Error(Code::BadInput, "The job is damaged, or from another version of browser-agent than the worker's.");
    job.task = {.text = text_at(fields, "task"), .start_url = text_at(fields, "startUrl")};
    const Json& variables = member(fields, "vars");
    for (const auto& item : variables.items()) job.task.variables[item.key()] = text_at(variables, item.key());
    job.at_most_once = flag_at(fields, "atMostOnce");
}

std::string report_message(const JobReport& report) {
    return to_text({{"result", report.result}, {"mayHaveActed", report.may_have_acted}, {"usage", report.usage}});
}

JobReport read_report_message(std::string_view message) {
    const Json fields = parse_json(message).value_or(nullptr);
    JobReport report{.may_have_acted = flag_at(fields, "mayHaveActed", true)};
    if (member(member(fields, "result"), "success").is_boolean()) report.result = member(fields, "result");
    if (fields.contains("usage")) report.usage = member(fields, "usage").get<Usage>();
    return report;
}

}  // namespace browser_agent
