#include "credentials/address_logins.h"

#include "base/error.h"
#include "base/text.h"

namespace browser_agent {

void protect_password_in(std::string_view address, Secrets& secrets) {
    const auto url = Url::parse(address);
    const std::string password = percent_decoded(std::string(password_in(address)));
    if (!url || trim(password).empty() || !find_placeholders(password).empty()) return;
    secrets.add({"address-password", password, {DomainPattern::for_host_of(*url)}});
}

std::string with_login_filled(std::string_view address, const Secrets& secrets) {
    const std::string_view login = user_info_in(address);
    const auto url = Url::parse(address);
    if (!url || login.empty()) return std::string(address);
    const auto offset = static_cast<std::size_t>(login.data() - address.data());
    std::string filled;
    std::size_t done = 0;
    for (const auto& [range, name] : find_placeholders(login)) {
        if (secrets.empty()) {
            throw Error(Code::NotFound, "The address needs the secret {}. Add --secret {}=env:VARIABLE.",
                        placeholder_for(name), name);
        }
        filled.append(address.substr(done, offset + range.begin - done));
        filled.append(percent_encoded(secrets.fill(placeholder_for(name), url->origin())));
        done = offset + range.end;
    }
    return filled.append(address.substr(done));
}

}  // namespace browser_agent
