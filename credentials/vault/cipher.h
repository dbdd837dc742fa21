// Encryption under a passphrase, in the vault's file format: Argon2id, then XChaCha20-Poly1305, in a JSON envelope.
#pragma once

#include <string>
#include <string_view>

namespace browser_agent {

// With a fresh salt and nonce each time.
[[nodiscard]] std::string seal(std::string_view contents, std::string_view passphrase);

// Throws BadInput, naming `source`, for a wrong passphrase, a damaged file or a newer format.
[[nodiscard]] std::string unseal(std::string_view file, std::string_view passphrase, std::string_view source);

}  // namespace browser_agent
