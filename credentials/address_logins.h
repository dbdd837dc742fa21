// The user name and password that an address can carry, as in https://ann:password@example.com.
#pragma once

#include <string>
#include <string_view>

#include "credentials/secrets.h"

namespace browser_agent {

// Makes the address's password, if it has one, the secret {{address-password}} of its host.
void protect_password_in(std::string_view address, Secrets& secrets);

// Fills the placeholders of the user name and the password, which only the address's own host is sent. Those in any
// other part stay text. Throws as Secrets::fill does.
[[nodiscard]] std::string with_login_filled(std::string_view address, const Secrets& secrets);

}  // namespace browser_agent
