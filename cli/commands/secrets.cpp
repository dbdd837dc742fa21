#include "base/text.h"
#include "base/text/encoding.h"
#include "cli/invocation/command.h"
#include "cli/terminal/terminal.h"
#include "credentials/vault/vault.h"

namespace browser_agent {
namespace {

constexpr Duration typing_limit = 1h;

// Never from the command line, where other users and the shell's history would see it.
std::string read_value(const std::string& name, const Progress& progress) {
    if (const AskPerson ask = person_at_terminal(Echo::Hidden))
        return ask(fmt::format("Value of {}:", name), progress).value_or("");
    std::string value = decode_text(read_standard_input(progress), "stdin");
    return value.erase(value.find_last_not_of("\r\n") + 1);
}

void set(Vault& vault, const Invocation& invocation, const Progress& progress) {
    VaultEntry entry{.name = invocation.argument("NAME"), .totp = invocation.arguments.contains("--totp")};
    for (const std::string& domain : split(invocation.argument("--domains"), ","))
        entry.domains.push_back(DomainPattern::parse(domain));
    entry.value = read_value(entry.name, progress);
    vault.set(entry, progress);
    invocation.log.info("Saved {0} in {1}. Use it with --secret {0}=vault.", entry.name, vault.path().string());
}

void list(Vault& vault, const Invocation& invocation, const Progress& progress) {
    Json entries = Json::array();
    for (const VaultEntry& entry : vault.list(progress)) {
        const auto domains = texts_of(entry.domains);
        entries.push_back({{"name", entry.name}, {"domains", domains}, {"totp", entry.totp}});
        if (!invocation.options.json)
            print_result(trim(fmt::format("{}\t{}\t{}", entry.name, join(domains, ","), entry.totp ? "totp" : "")));
    }
    if (invocation.options.json) print_json({{"secrets", entries}});
}

ExitStatus secrets(const Invocation& invocation) {
    const std::string verb = invocation.argument("VERB");
    const std::string name = invocation.argument("NAME");
    if (verb != "list" && name.empty()) throw Error(Code::BadInput, "secrets {} needs the secret's NAME.", verb);
    const Progress progress(typing_limit, invocation.stop);
    Vault vault(invocation.options, invocation.environment, person_at_terminal(Echo::Hidden));
    if (verb == "set") set(vault, invocation, progress);
    if (verb == "list") list(vault, invocation, progress);
    if (verb == "rm" && vault.remove(name, progress) == 0) {
        throw Error(Code::BadInput, "The vault has no secret {}. `browser-agent secrets list` shows what it has.",
                    in_quotes(name));
    }
    return ExitStatus::Done;
}

}  // namespace

CommandSpec secrets_command_spec() {
    return {.name = "secrets",
            .summary = "Manage the encrypted vault.",
            .arguments = {{"VERB",
                           "",
                           "set, list or rm. set asks for the value, or reads it from stdin.",
                           true,
                           {"set", "list", "rm"}},
                          {"NAME", "", "The secret's name."},
                          {"--domains", "DOMAIN,…", "Where the secret may be typed."},
                          {"--totp", "", "The value is the seed of one-time codes."}},
            .shown_options = {"vaultFile", "json"},
            .examples = "  browser-agent secrets set password --domains '*.example.com'\n  browser-agent secrets list",
            .run = secrets};
}

}  // namespace browser_agent
