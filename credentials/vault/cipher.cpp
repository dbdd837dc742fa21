#include "credentials/vault/cipher.h"

#include <sodium.h>

#include <array>

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::string_view format_name = "browser-agent vault";
constexpr int format_version = 1;
constexpr std::size_t nonce_bytes = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES;
constexpr std::size_t tag_bytes = crypto_aead_xchacha20poly1305_ietf_ABYTES;

struct Cost {
    int passes = 0;
    int memory_mib = 0;
};

// RFC 9106's choice for machines without gigabytes to spare.
constexpr Cost standard_cost{3, 64};
// A file states its cost before anything about it can be verified.
constexpr Cost highest_cost{10, 1024};

const unsigned char* bytes_of(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

unsigned char* writable_bytes_of(std::string& text) {
    return reinterpret_cast<unsigned char*>(text.data());
}

void start_sodium() {
    if (sodium_init() < 0) throw Error(Code::FileSystem, "Cannot use the vault: the system gives no random numbers.");
}

std::string random_bytes(std::size_t count) {
    std::string bytes(count, '\0');
    randombytes_buf(bytes.data(), count);
    return bytes;
}

class Key {
public:
    Key(std::string_view passphrase, std::string_view salt, Cost cost) {
        if (crypto_pwhash(bytes_.data(), bytes_.size(), passphrase.data(), passphrase.size(), bytes_of(salt),
                          cost.passes, static_cast<std::size_t>(cost.memory_mib) << 20,
                          crypto_pwhash_ALG_ARGON2ID13) != 0) {
            throw Error(Code::BadInput, "The vault's key needs {} MiB of free memory.", cost.memory_mib);
        }
    }
    Key(const Key&) = delete;
    Key& operator=(const Key&) = delete;
    ~Key() { sodium_memzero(bytes_.data(), bytes_.size()); }

    [[nodiscard]] const unsigned char* bytes() const { return bytes_.data(); }

private:
    std::array<unsigned char, crypto_aead_xchacha20poly1305_ietf_KEYBYTES> bytes_{};
};

bool is_bearable(Cost cost) {
    return cost.passes >= 1 && cost.passes <= highest_cost.passes && cost.memory_mib >= 1 &&
           cost.memory_mib <= highest_cost.memory_mib;
}

}  // namespace

std::string seal(std::string_view contents, std::string_view passphrase) {
    start_sodium();
    const std::string salt = random_bytes(crypto_pwhash_SALTBYTES);
    const std::string nonce = random_bytes(nonce_bytes);
    std::string data(contents.size() + tag_bytes, '\0');
    crypto_aead_xchacha20poly1305_ietf_encrypt(writable_bytes_of(data), nullptr, bytes_of(contents), contents.size(),
                                               nullptr, 0, nullptr, bytes_of(nonce),
                                               Key(passphrase, salt, standard_cost).bytes());
    const Json envelope{{"format", format_name},          {"version", format_version},
                        {"passes", standard_cost.passes}, {"memoryMiB", standard_cost.memory_mib},
                        {"salt", to_base64(salt)},        {"nonce", to_base64(nonce)},
                        {"data", to_base64(data)}};
    return to_text(envelope, 2) + '\n';
}

std::string unseal(std::string_view file, std::string_view passphrase, std::string_view source) {
    start_sodium();
    const Json envelope = parse_json(file).value_or(Json());
    const int version = text_at(envelope, "format") == format_name ? integer_at(envelope, "version") : 0;
    if (version > format_version) {
        throw Error(Code::BadInput, "{} is for a newer browser-agent. Upgrade to read it.", source);
    }
    const auto bytes_at = [&](std::string_view key) { return from_base64(text_at(envelope, key)).value_or(""); };
    const std::string salt = bytes_at("salt");
    const std::string nonce = bytes_at("nonce");
    const std::string data = bytes_at("data");
    const Cost cost{integer_at(envelope, "passes"), integer_at(envelope, "memoryMiB")};
    if (version != format_version || !is_bearable(cost) || salt.size() != crypto_pwhash_SALTBYTES ||
        nonce.size() != nonce_bytes || data.size() < tag_bytes) {
        throw Error(Code::BadInput, "{} is damaged or is not a vault. Restore it from a copy, or move it away.",
                    source);
    }
    std::string contents(data.size() - tag_bytes, '\0');
    if (crypto_aead_xchacha20poly1305_ietf_decrypt(writable_bytes_of(contents), nullptr, nullptr, bytes_of(data),
                                                   data.size(), nullptr, 0, bytes_of(nonce),
                                                   Key(passphrase, salt, cost).bytes()) != 0) {
        throw Error(Code::BadInput, "Cannot open {}: the passphrase is wrong, or the file was altered.", source);
    }
    return contents;
}

}  // namespace browser_agent
