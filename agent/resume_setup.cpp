#include "agent/resume_setup.h"

#include <algorithm>

#include "agent/start.h"
#include "base/net/url.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t login_name_digits = 32;

ResumePoint first_point(const Task& task, const Flow* flow, const Resources& resources) {
    const Redactor& redactor = resources.secrets.redactor();
    ResumePoint point{.task = {redactor.redact(task.text), task.variables}, .has_flow = flow != nullptr};
    for (auto& [name, value] : point.task.variables) value = redactor.redact(value);
    try {
        for (const Action& action : opening_actions(task, resources.options, flow))
            point.opening_actions.push_back(action.redacted(redactor).json());
    } catch (const Error&) {
        return point;  // The run fails at that address, and says why.
    }
    point.may_be_local = names_local_address(task, resources.options, flow);
    return point;
}

}  // namespace

std::optional<ResumePoint> resume_point_of(const Task& task, const Flow* flow, const RunSetup& setup,
                                           const Resources& resources) {
    if (!resources.origin) return std::nullopt;
    const Redactor& redactor = resources.secrets.redactor();
    ResumePoint point = setup.resumed != nullptr ? setup.resumed->point : first_point(task, flow, resources);
    std::error_code gone;
    point.directory = fs::current_path(gone);
    point.options = options_to_keep(resources.origin->given, redactor);
    point.is_job = point.is_job || !setup.is_alone;

    const Destination& destination = resources.origin->destination;
    Destination::Bindings bindings = destination.bindings.value_or(Destination::Bindings());
    for (const SecretSummary& secret : resources.secrets.summaries()) bindings[secret.name] = secret.domains;
    point.destination = {redactor.redact(without_password(destination.start_url)), redactor.redact(destination.task),
                         std::move(bindings)};

    if (!resources.keeps_login) point.login.clear();
    if (resources.keeps_login && point.login.empty()) point.login = random_hex(login_name_digits);
    return point;
}

Resources resources_to_resume(const Resumption& resumed, const Options& options, const Host& host) {
    const Destination& destination = resumed.point.destination;
    Resources resources = prepare_resources(options, host, destination);
    const Task given{resumed.further_task + '\n' + resumed.new_start_url};
    resources.secrets = with_address_passwords(resources.secrets, given, options, nullptr);
    const auto secrets = resources.secrets.summaries();
    for (const auto& binding : destination.bindings.value_or(Destination::Bindings())) {
        const std::string& name = binding.first;
        if (std::ranges::any_of(secrets, [&](const auto& secret) { return same_secret_name(secret.name, name); }))
            continue;
        host.log.warn("The run had the secret {0}, and goes on without it. To give it, add --secret {0}=env:VARIABLE.",
                      name);
    }
    return resources;
}

}  // namespace browser_agent
