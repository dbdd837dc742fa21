// The functions of libsodium that we use.
#pragma once

#include <sodium.h>

#include "base/lazy_library.h"

// They are marked nonnull, which a template argument cannot carry.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wignored-attributes"

namespace browser_agent {

LAZY_FUNCTION(sodium, crypto_aead_xchacha20poly1305_ietf_decrypt);
LAZY_FUNCTION(sodium, crypto_aead_xchacha20poly1305_ietf_encrypt);
LAZY_FUNCTION(sodium, crypto_hash_sha256);
LAZY_FUNCTION(sodium, crypto_hash_sha256_final);
LAZY_FUNCTION(sodium, crypto_hash_sha256_init);
LAZY_FUNCTION(sodium, crypto_hash_sha256_update);
LAZY_FUNCTION(sodium, crypto_pwhash);
LAZY_FUNCTION(sodium, randombytes_buf);
LAZY_FUNCTION(sodium, sodium_base642bin);
LAZY_FUNCTION(sodium, sodium_base64_encoded_len);
LAZY_FUNCTION(sodium, sodium_bin2base64);
LAZY_FUNCTION(sodium, sodium_init);
LAZY_FUNCTION(sodium, sodium_memzero);

}  // namespace browser_agent

#pragma GCC diagnostic pop
