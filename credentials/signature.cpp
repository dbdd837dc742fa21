#include "credentials/signature.h"

#include <sodium.h>

#include "base/text.h"

namespace browser_agent {

std::string signature_of(std::string_view text, std::string_view key) {
    const auto bytes = [](std::string_view view) { return reinterpret_cast<const unsigned char*>(view.data()); };
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, bytes(key), key.size());
    crypto_auth_hmacsha256_update(&state, bytes(text), text.size());
    std::string digest(crypto_auth_hmacsha256_BYTES, '\0');
    crypto_auth_hmacsha256_final(&state, reinterpret_cast<unsigned char*>(digest.data()));
    return to_base64(digest);
}

}  // namespace browser_agent
