#include "credentials/load_secrets.h"

#include <algorithm>

#include "base/error.h"
#include "base/os/subprocess.h"
#include "base/text.h"
#include "config/env_file.h"
#include "config/option_table.h"
#include "config/providers.h"
#include "credentials/address_logins.h"
#include "credentials/sites.h"
#include "credentials/vault/vault.h"

namespace browser_agent {

namespace {

using Source = Credential::Source;

constexpr std::size_t max_command_output = std::size_t{64} << 10;
// Long enough to approve a password manager's prompt.
constexpr Duration command_time_limit = 120s;

// Where a secret without domains of its own may be typed.
struct DefaultDomains {
    std::vector<DomainPattern> patterns;
    std::vector<std::string> sites;  // Those that the patterns lie in. With several, it is not known which is meant.
    std::string_view source;
    Destination::Bindings earlier;
};

DefaultDomains default_domains(const DomainRules& rules, const std::optional<Url>& start_url,
                               const std::vector<Url>& in_task) {
    DefaultDomains defaults{.source = "the task"};
    // Without a pattern, the whole site.
    const auto add = [&](const std::string& host, const std::optional<DomainPattern>& pattern) {
        const auto site = site_of(host);
        if (!site) return;
        const bool is_new = std::ranges::count(defaults.sites, site->text()) == 0;
        if (is_new) defaults.sites.push_back(site->text());
        if (is_new || pattern) defaults.patterns.push_back(pattern.value_or(*site));
    };
    if (start_url) {
        add(start_url->host, std::nullopt);
        return defaults;
    }
    for (const DomainPattern& pattern : rules.allowed) {
        if (!pattern.matches_every_host()) add(pattern.host(), pattern);
    }
    if (!defaults.sites.empty()) return {defaults.patterns, defaults.sites, "allowedDomains"};
    for (const Url& url : in_task) add(url.host, std::nullopt);
    return defaults;
}

std::vector<DomainPattern> domains_for(const Credential& credential, const DefaultDomains& defaults) {
    for (const auto& [name, texts] : defaults.earlier) {
        if (!same_secret_name(name, credential.name)) continue;
        std::vector<DomainPattern> patterns;
        for (const std::string& text : texts) patterns.push_back(DomainPattern::parse(text));
        return patterns;
    }
    if (defaults.sites.size() == 1) return defaults.patterns;
    const std::string source = credential.source == Source::Vault
                                   ? "vault"
                                   : "env:" + (credential.variable.empty() ? "VARIABLE" : credential.variable);
    const std::string remedy = fmt::format("Give it domains, as in --secret {}={}@DOMAIN", credential.name, source);
    if (defaults.sites.empty())
        throw Error(Code::BadInput, "has no site to be typed on. {}, or set --start-url.", remedy);
    throw Error(Code::BadInput, "could be meant for any of the sites that {} names: {}. {}.", defaults.source,
                join(defaults.sites, ", "), remedy);
}

// Neither the arguments nor what the command printed go into an error: either may hold a secret.
std::string output_of(const Command& command, const Progress& progress) {
    const std::string& program = command.arguments.front();
    CommandResult result;
    try {
        result = run_command(command, "", max_command_output, progress.within(command_time_limit));
    } catch (const Error& error) {
        if (error.ends_run()) throw;
        throw Error(Code::BadInput, "cannot be read from {}. {}", program, error.what());
    }
    if (result.status != 0) {
        throw Error(Code::BadInput, "cannot be read: {} exited with {}. Run the command yourself to see why.", program,
                    result.status);
    }
    if (result.truncated) throw Error(Code::BadInput, "is longer than {} KiB.", max_command_output >> 10);
    return result.output.erase(result.output.find_last_not_of("\r\n") + 1);
}

std::vector<VaultEntry> entries_named_by(const Credential& credential, std::vector<VaultEntry> entries) {
    std::erase_if(entries, [&](const VaultEntry& entry) { return !same_secret_name(entry.name, credential.name); });
    if (entries.empty()) {
        throw Error(Code::BadInput, "is not in the vault. Add it with `browser-agent secrets set {}`.",
                    credential.name);
    }
    if (credential.domains.empty()) return entries;
    if (entries.size() > 1) {
        throw Error(Code::BadInput,
                    "has values for several sites in the vault, so it takes no domains in the options.");
    }
    entries.front().domains = credential.domains;
    return entries;
}

// Where values come from.
struct Sources {
    // Throws BadInput with words that can follow the secret's name.
    [[nodiscard]] std::vector<VaultEntry> fetch(const Credential& credential, const Progress& progress) const {
        if (credential.source == Source::Vault) return entries_named_by(credential, vault);
        std::string value = credential.value;
        if (credential.source == Source::Command) value = output_of({credential.command, for_commands}, progress);
        if (credential.source == Source::Variable) {
            value = variables.get(credential.variable).value_or("");
            if (value.empty()) {
                throw Error(Code::BadInput, "needs the variable {}, which is not set. Export it, or use --env-file.",
                            credential.variable);
            }
        }
        return {{credential.name, std::move(value), credential.domains}};
    }

    Environment variables;
    Environment for_commands;
    std::vector<VaultEntry> vault;
};

Secret secret_from(const Credential& credential, const VaultEntry& entry, const DefaultDomains& defaults) {
    if (trim(entry.value).empty()) throw Error(Code::BadInput, "is empty.");
    Secret secret{credential.name, entry.value,
                  entry.domains.empty() ? domains_for(credential, defaults) : entry.domains};
    if (credential.totp || entry.totp) secret.totp = Totp::parse(secret.value);
    return secret;
}

void require_own_domains(const Secret& secret, const std::vector<Secret>& others) {
    for (const Secret& other : others) {
        const auto shared = std::ranges::find_first_of(secret.domains, other.domains);
        if (!same_secret_name(other.name, secret.name) || shared == secret.domains.end()) continue;
        throw Error(Code::BadInput, "has two values for {}. Give each its own domains.", shared->text());
    }
}

Secrets named_secrets(const Options& options, const Destination& destination, const Environment& environment,
                      const AskPerson& ask_hidden, const Progress& progress) {
    if (options.credentials.empty()) return {};
    const auto start_url = Url::parse(destination.start_url);
    std::vector<Url> in_task;
    for (const std::string& address : addresses_named_in(destination.task))
        in_task.push_back(Url::parse(address).value());
    auto defaults = default_domains(destination.bindings ? DomainRules() : options.domain_rules, start_url, in_task);
    defaults.earlier = destination.bindings.value_or(Destination::Bindings());
    Sources sources{with_env_file(environment, options)};
    sources.for_commands = without_private_variables(sources.variables, options);
    if (std::ranges::count(options.credentials, Source::Vault, &Credential::source) > 0) {
        sources.vault = Vault(options, sources.variables, ask_hidden).list(progress);
    }

    std::vector<Secret> secrets;
    for (const Credential& credential : options.credentials) {
        try {
            for (const VaultEntry& entry : sources.fetch(credential, progress)) {
                Secret secret = secret_from(credential, entry, defaults);
                require_own_domains(secret, secrets);
                secrets.push_back(std::move(secret));
            }
        } catch (const Error& error) {
            if (error.code() != Code::BadInput) throw;
            throw Error(Code::BadInput, "The secret {} {}", in_quotes(credential.name), error.what());
        }
    }
    const auto first_page = start_url || in_task.empty() ? start_url : in_task.front();
    return {std::move(secrets), first_page && first_page->scheme == "http" ? site_of(first_page->host) : std::nullopt};
}

}  // namespace

Secrets load_secrets(const Options& options, const Destination& destination, const Environment& environment,
                     const AskPerson& ask_hidden, const Progress& progress) {
    Secrets secrets = named_secrets(options, destination, environment, ask_hidden, progress);
    protect_password_in(destination.start_url, secrets);
    // It is never typed, but a proxy's error page may quote the request.
    if (const auto& proxy = options.identity.proxy; proxy && !proxy->password.empty()) {
        secrets.redactor().add("proxy-password", proxy->password);
    }
    return secrets;
}

std::vector<std::string> private_variables(const Options& options) {
    std::vector<std::string> names{std::string(vault_passphrase_variable)};
    for (const OptionGroup& group : option_table()) {
        for (const OptionSpec& option : group.options) {
            if (option.value.is_confidential) names.push_back(option.variable());
        }
    }
    for (const Provider& provider : providers())
        names.insert(names.end(), provider.key_variables.begin(), provider.key_variables.end());
    for (const Credential& credential : options.credentials) {
        if (credential.source == Source::Variable) names.push_back(credential.variable);
    }
    return names;
}

Environment without_private_variables(Environment environment, const Options& options) {
    for (const auto& name : private_variables(options)) environment.variables.erase(name);
    return environment;
}

}  // namespace browser_agent
