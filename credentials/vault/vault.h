// The encrypted file of secrets.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/os/environment.h"
#include "base/person.h"
#include "config/options.h"

namespace browser_agent {

inline constexpr std::string_view vault_passphrase_variable = "BROWSER_AGENT_VAULT_PASSPHRASE";

struct VaultEntry {
    std::string name;
    std::string value;
    std::vector<DomainPattern> domains;
    bool totp = false;
};

// The passphrase comes from the environment. Failing that it is asked for when first needed, twice for a new vault.
// A missing file is an empty vault. A wrong passphrase or a damaged file is BadInput, and changes nothing.
class Vault {
public:
    Vault(const Options& options, const Environment& environment, AskPerson ask_hidden);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    [[nodiscard]] std::vector<VaultEntry> list(const Progress& progress);

    // Replaces the entry with the same name and domains, if any. Throws BadInput for an unusable name, value or seed.
    void set(const VaultEntry& entry, const Progress& progress);

    // Removes every entry of that name, and returns how many there were.
    std::size_t remove(std::string_view name, const Progress& progress);

private:
    [[nodiscard]] bool exists() const;
    void require_passphrase(const Progress& progress);
    void write(const std::vector<VaultEntry>& entries) const;

    std::filesystem::path path_;
    std::optional<std::string> passphrase_;
    AskPerson ask_hidden_;
};

}  // namespace browser_agent
