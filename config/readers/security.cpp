// Secrets and domain lists.
#include "base/error.h"
#include "base/os/files.h"
#include "base/text.h"
#include "config/env_file.h"
#include "config/readers/readers.h"

namespace browser_agent::option_readers {
namespace {

using Source = Credential::Source;

bool read_true_or_false(const Json& entry, std::string_view key) {
    const Json& value = member(entry, key);
    if (!value.is_null() && !value.is_boolean()) throw Error(Code::BadInput, "needs true or false as \"{}\".", key);
    return value == true;
}

std::string read_variable_name(const Json& value) {
    if (value.is_string() && is_variable_name(value.get<std::string>())) return value.get<std::string>();
    throw Error(Code::BadInput, "needs the name of an environment variable, without a $, after env.");
}

Credential read_entry(const std::string& name, const Json& entry) {
    require_keys_among(entry, {"env", "value", "command", "vault", "domains", "totp"});
    const bool from_vault = read_true_or_false(entry, "vault");
    if (entry.count("env") + entry.count("value") + entry.count("command") + (from_vault ? 1 : 0) != 1) {
        throw Error(Code::BadInput, R"(needs exactly one of "env", "value", "command" and "vault".)");
    }
    Credential credential{.name = name, .source = Source::Vault, .totp = read_true_or_false(entry, "totp")};
    if (entry.contains("env")) {
        credential.source = Source::Variable;
        credential.variable = read_variable_name(entry["env"]);
    } else if (entry.contains("value")) {
        credential.source = Source::Value;
        credential.value = read_text(entry["value"]);
    } else if (entry.contains("command")) {
        if (!entry["command"].is_array() || entry["command"].empty()) {
            throw Error(Code::BadInput, R"(needs a "command" such as ["program", "argument"].)");
        }
        credential.source = Source::Command;
        credential.command = read_list(entry["command"]);
    }
    if (entry.contains("domains")) credential.domains = read_domains(entry["domains"]);
    return credential;
}

void add_entries(const std::string& name, const Json& entries, std::vector<Credential>& credentials) {
    if (!is_secret_name(name)) {
        throw Error(Code::BadInput, "has a name that is not 1 to {} ASCII letters, digits, _, - or full stops.",
                    max_secret_name_length);
    }
    with_error_prefix(in_quotes(name), [&] {
        for (const Json& entry : entries.is_array() && !entries.empty() ? entries : Json::array({entries})) {
            credentials.push_back(read_entry(name, entry));
        }
    });
}

}  // namespace

std::vector<DomainPattern> read_domains(const Json& value) {
    std::vector<DomainPattern> patterns;
    for (const auto& item : read_list(value)) {
        const auto texts = split(item, ",");
        // An unset shell variable must not turn a limit into no limit.
        if (texts.empty()) throw Error(Code::BadInput, "has an empty domain pattern.");
        for (const auto& text : texts)
            patterns.push_back(with_error_prefix("is refused.", [&] { return DomainPattern::parse(text); }));
    }
    return patterns;
}

std::vector<Credential> read_credentials(const Json& value) {
    std::error_code unreadable;
    const bool written_out = value.is_string() && holds_object(value);
    const bool in_file = value.is_string() && fs::exists(value.get<std::string>(), unreadable);
    const Json document = value.is_object() || written_out || in_file ? read_document(value) : Json();
    if (!document.is_object()) {
        throw Error(Code::BadInput, R"(must look like {{"password": {{"env": "VARIABLE"}}}} or name such a file.)");
    }
    std::vector<Credential> credentials;
    for (const auto& [name, entries] : document.items()) add_entries(name, entries, credentials);
    if (written_out && std::ranges::count(credentials, Source::Value, &Credential::source) > 0) {
        throw Error(Code::BadInput, R"(takes a "value" only from a file, since others can see a command line.)");
    }
    return credentials;
}

void add_secret_references(Options& options, const Json& value) {
    std::vector<Credential> added;
    for (const std::string& reference : read_list(value)) {
        const auto equals = reference.find('=');
        const std::string rest = equals == std::string::npos ? "" : reference.substr(equals + 1);
        const auto at = rest.find('@');
        const std::string source = rest.substr(0, at);
        if (source != "vault" && !source.starts_with("env:")) {
            throw Error(Code::BadInput,
                        "must look like NAME=env:VARIABLE or NAME=vault, with @DOMAIN,... after it if wanted. It takes "
                        "no plain value, since others can see a command line.");
        }
        Json entry = source == "vault" ? Json{{"vault", true}} : Json{{"env", source.substr(source.find(':') + 1)}};
        if (at != std::string::npos) entry["domains"] = rest.substr(at + 1);
        add_entries(reference.substr(0, equals), entry, added);
    }
    for (const Credential& credential : added) {
        std::erase_if(options.credentials,
                      [&](const auto& old) { return same_secret_name(old.name, credential.name); });
    }
    options.credentials.insert(options.credentials.end(), added.begin(), added.end());
}

Json read_http_credentials(const Json& value) {
    Json entries = read_items(value);
    for (const Json& entry : entries) {
        require_keys_among(entry, {"username", "password"});
        const std::string password = text_at(entry, "password");
        if (!member(entry, "username").is_string() || !password.starts_with("{{") || !password.ends_with("}}")) {
            throw Error(Code::BadInput, "needs a \"username\", and as \"password\" a secret's placeholder such as {}.",
                        "\"{{wiki}}\"");
        }
    }
    return entries;
}

}  // namespace browser_agent::option_readers
