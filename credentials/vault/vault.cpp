#include "credentials/vault/vault.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>

#include "base/error.h"
#include "base/os/files.h"
#include "credentials/totp.h"
#include "credentials/vault/cipher.h"

namespace browser_agent {
namespace {

// The lock is on a file of its own, since each write replaces the vault's. Readers need none.
Descriptor lock_for_writing(const fs::path& vault, const Progress& progress) {
    make_directories(vault.parent_path());
    const std::string path = vault.string() + ".lock";
    Descriptor lock(open(path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600));
    while (!lock.is_open() || flock(lock.number(), LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) throw Error(Code::FileSystem, "Cannot lock {}: {}.", path, last_system_error());
        progress.pause(20ms);
    }
    return lock;
}

void require_usable(const VaultEntry& entry) {
    if (!is_secret_name(entry.name)) {
        throw Error(Code::BadInput, "A secret's name is 1 to {} ASCII letters, digits, _, - or full stops.",
                    max_secret_name_length);
    }
    with_error_prefix("The secret " + in_quotes(entry.name), [&] {
        if (entry.value.empty()) throw Error(Code::BadInput, "is empty.");
        if (parse_json(in_quotes(entry.value)) != Json(entry.value)) throw Error(Code::BadInput, "is not UTF-8 text.");
        if (entry.totp) std::ignore = Totp::parse(entry.value);
    });
}

}  // namespace

Vault::Vault(const Options& options, const Environment& environment, AskPerson ask_hidden)
    : path_(real_path(options.vault_file.empty() ? environment.config_directory() / "vault.json"
                                                 : fs::path(options.vault_file))),
      passphrase_(environment.get(vault_passphrase_variable)),
      ask_hidden_(std::move(ask_hidden)) {}

std::vector<VaultEntry> Vault::list(const Progress& progress) {
    if (!exists()) return {};
    const std::string file = read_file(path_);
    require_passphrase(progress);
    const Json contents = parse_json(unseal(file, *passphrase_, path_.string())).value_or(Json());
    std::vector<VaultEntry> entries;
    for (const Json& stored : member(contents, "entries")) {
        VaultEntry entry{text_at(stored, "name"), text_at(stored, "value"), {}, flag_at(stored, "totp")};
        for (const Json& domain : member(stored, "domains")) {
            entry.domains.push_back(DomainPattern::parse(domain.get<std::string>()));
        }
        entries.push_back(std::move(entry));
    }
    return entries;
}

void Vault::set(const VaultEntry& entry, const Progress& progress) {
    require_usable(entry);
    require_passphrase(progress);  // Before the lock, so that a waiting prompt holds nobody up.
    const Descriptor lock = lock_for_writing(path_, progress);
    auto entries = list(progress);
    std::erase_if(entries, [&](const VaultEntry& old) {
        return same_secret_name(old.name, entry.name) && std::ranges::is_permutation(old.domains, entry.domains);
    });
    entries.push_back(entry);
    write(entries);
}

std::size_t Vault::remove(std::string_view name, const Progress& progress) {
    if (!exists()) return 0;
    require_passphrase(progress);
    const Descriptor lock = lock_for_writing(path_, progress);
    auto entries = list(progress);
    const auto removed =
        std::erase_if(entries, [&](const VaultEntry& old) { return same_secret_name(old.name, name); });
    if (removed > 0) write(entries);
    return removed;
}

// A file that cannot be examined counts as there, so that it is reported and never taken for an empty vault.
bool Vault::exists() const {
    std::error_code error;
    return fs::exists(path_, error) || error;
}

void Vault::require_passphrase(const Progress& progress) {
    if (passphrase_) return;
    const auto ask = [&](const std::string& question) {
        const auto answer = ask_hidden_ ? ask_hidden_(question, progress) : std::nullopt;
        if (answer && !answer->empty()) return *answer;
        throw Error(Code::BadInput, "The vault {} needs a passphrase. Type it at a terminal, or set {}.",
                    path_.string(), vault_passphrase_variable);
    };
    const bool is_new = !exists();
    std::string answer = ask(fmt::format("Passphrase for {}{}:", is_new ? "the new vault " : "", path_.string()));
    if (is_new && ask("The same passphrase again:") != answer) {
        throw Error(Code::BadInput, "The two passphrases differ, so no vault was made.");
    }
    passphrase_ = std::move(answer);
}

void Vault::write(const std::vector<VaultEntry>& entries) const {
    Json stored = Json::array();
    for (const auto& [name, value, domains, totp] : entries) {
        stored.push_back({{"name", name}, {"value", value}, {"domains", texts_of(domains)}, {"totp", totp}});
    }
    write_atomically(path_, seal(to_text({{"entries", stored}}), passphrase_.value()), Readers::OwnerOnly);
}

}  // namespace browser_agent
