#include "agent/start.h"

#include <algorithm>

#include "agent/actions/handlers/navigation.h"
#include "agent/task/web_address.h"
#include "base/error.h"
#include "base/text.h"
#include "credentials/address_logins.h"
#include "credentials/sites.h"

namespace browser_agent {
namespace {

std::string checked_start_url(const std::string& written, const Options& options) {
    std::string url = with_error_prefix("startUrl:", [&] { return web_address(written); });
    if (!options.domain_rules.allows_document(url)) {
        throw Error(Code::BadInput,
                    "startUrl is outside the allowed domains, or among the prohibited ones. Change one of them.");
    }
    return url;
}

// The template of the operator's start URL.
std::string given_start_url(const Options& options, const Flow* flow) {
    return options.start_url.empty() && flow != nullptr ? flow->start_url : options.start_url;
}

// Those that are opened at the start, and those in the instructions and in `words`.
std::vector<std::string> given_addresses(const std::string& words, const Task& task, const Options& options,
                                         const Flow* flow) {
    auto addresses = addresses_named_in(fmt::format("{}\n{}\n{}\n{}", words, options.instructions,
                                                    options.extend_system_message, options.override_system_message));
    try {
        for (const Action& action : opening_actions(task, options, flow)) {
            if (const auto* navigate = action.as<NavigateAction>()) addresses.push_back(web_address(navigate->url));
        }
    } catch (const Error&) {
        return addresses;  // The run fails at that address, and says why.
    }
    return addresses;
}

}  // namespace

std::string fixed_start_url(const Options& options) {
    const bool is_fixed = !options.start_url.empty() && !has_variable_site(options.start_url);
    return is_fixed ? checked_start_url(options.start_url, options) : "";
}

std::string url_to_open(const Task& task, const Options& options, const Flow* flow) {
    if (!task.start_url.empty()) return checked_start_url(task.start_url, options);
    if (const std::string given = given_start_url(options, flow); !given.empty())
        return checked_start_url(expand_address(given, task.variables), options);
    if (!options.directly_open_url) return "";
    // An address in the template comes before one that a value brings along.
    const std::string written = address_in(task.text);
    return written.empty() ? address_in(task.words()) : expand_address(written, task.variables);
}

std::vector<Action> opening_actions(const Task& task, const Options& options, const Flow* flow) {
    std::vector<Action> actions;
    if (std::string url = url_to_open(task, options, flow); !url.empty())
        actions.emplace_back(NavigateAction{std::move(url)});
    for (const Json& written : options.initial_actions) actions.push_back(Action::read(written, {options}));
    return actions;
}

Secrets with_address_passwords(Secrets secrets, const Task& task, const Options& options, const Flow* flow) {
    for (const std::string& address : given_addresses(task.words(), task, options, flow))
        protect_password_in(address, secrets);
    return secrets;
}

bool names_local_address(const Task& task, const Options& options, const Flow* flow) {
    // A column of addresses is the operator's doing. An address inside a row's text is not.
    Task trusted = task;
    if (task.start_url.empty() && given_start_url(options, flow).empty() && address_in(task.text).empty())
        std::erase_if(trusted.variables, [](const auto& each) { return address_in(each.second) != trim(each.second); });
    return std::ranges::any_of(options.domain_rules.allowed, is_local, &DomainPattern::host) ||
           std::ranges::any_of(given_addresses(task.text, trusted, options, flow), is_local_address);
}

}  // namespace browser_agent
