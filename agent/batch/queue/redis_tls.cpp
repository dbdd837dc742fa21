#include "agent/batch/queue/redis_tls.h"

#include "base/error.h"

#ifdef HAVE_HIREDIS_SSL
#include <hiredis/hiredis.h>
#include <hiredis/hiredis_ssl.h>
#include <openssl/ssl.h>
#include <openssl/x509_vfy.h>

#include <memory>
#endif

namespace browser_agent {

#ifdef HAVE_HIREDIS_SSL

void require_tls_support() {}

// The context that hiredis offers to make would accept a certificate for any name.
void start_tls(redisContext& context, const RedisAddress& address) {
    const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> settings(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
    SSL_CTX_set_min_proto_version(settings.get(), TLS1_2_VERSION);
    SSL_CTX_set_default_verify_paths(settings.get());
    SSL_CTX_set_verify(settings.get(), SSL_VERIFY_PEER, nullptr);
    std::unique_ptr<SSL, decltype(&SSL_free)> session(SSL_new(settings.get()), SSL_free);
    const char* host = address.host.c_str();
    const bool knows_name = X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session.get()), host) == 1 ||
                            (SSL_set1_host(session.get(), host) == 1 && SSL_set_tlsext_host_name(session.get(), host));
    if (!knows_name || redisInitiateSSL(&context, session.get()) != REDIS_OK) {
        const long verdict = SSL_get_verify_result(session.get());
        throw Error(Code::QueueUnavailable, "No TLS connection to the queue at {}: {}.", address.shown(),
                    verdict == X509_V_OK ? context.errstr : X509_verify_cert_error_string(verdict));
    }
    std::ignore = session.release();  // The connection has taken it over.
}

#else

void require_tls_support() {
    throw Error(Code::BadInput,
                "rediss:// needs a hiredis with TLS (1.0 or later), and this program was built without one. Build it "
                "again with one installed, or use redis:// through a tunnel such as stunnel or ssh -L.");
}

void start_tls(redisContext&, const RedisAddress&) {
    require_tls_support();
}

#endif

}  // namespace browser_agent
