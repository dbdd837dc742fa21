#include "agent/dispatch/site_logins.h"

#include <algorithm>
#include <vector>

#include "base/error.h"
#include "config/credential.h"
#include "credentials/redaction/placeholder.h"

namespace browser_agent {
namespace {

void require_secrets_of(const HttpLogin& login, const Secrets& secrets) {
    // A password that is only text would be bound to no site.
    if (find_placeholders(login.password).empty()) {
        throw Error(Code::BadInput, "httpCredentials needs a secret's placeholder as each password.");
    }
    const auto known = secrets.summaries();
    for (const std::string* text : {&login.username, &login.password}) {
        for (const Placeholder& placeholder : find_placeholders(*text)) {
            const auto is_named = [&](const SecretSummary& one) {
                return same_secret_name(one.name, placeholder.name);
            };
            if (std::ranges::any_of(known, is_named)) continue;
            throw Error(Code::BadInput, "httpCredentials uses {}, which is no secret. Add --secret {}=vault.",
                        placeholder_for(placeholder.name), placeholder.name);
        }
    }
}

}  // namespace

SiteLogins site_logins(const Options& options, const Secrets& secrets) {
    std::vector<HttpLogin> logins;
    for (const Json& entry : options.http_credentials) {
        logins.push_back({text_at(entry, "username"), text_at(entry, "password")});
        require_secrets_of(logins.back(), secrets);
    }
    return [logins, secrets](const std::string& origin) -> std::optional<HttpLogin> {
        for (const HttpLogin& login : logins) {
            try {
                return HttpLogin{secrets.fill(login.username, origin), secrets.fill(login.password, origin)};
            } catch (const Error& error) {
                if (error.code() != Code::NotPermitted) throw;
            }
        }
        return std::nullopt;
    };
}

}  // namespace browser_agent
