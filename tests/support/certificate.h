// A certificate for 127.0.0.1 that nobody trusts until they are told to.
#pragma once

#include <doctest/doctest.h>

#include <filesystem>

#include "base/os/subprocess.h"
#include "tests/support/server.h"

namespace browser_agent::testing {

inline TlsFiles make_certificate(const std::filesystem::path& folder) {
    TlsFiles files{folder / "certificate.pem", folder / "key.pem"};
    const Command openssl{{"openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=test", "-addext",
                           "subjectAltName=IP:127.0.0.1", "-out", files.certificate, "-keyout", files.key}};
    REQUIRE(run_command(openssl, "", 4096, Progress(30s)).status == 0);
    return files;
}

}  // namespace browser_agent::testing
