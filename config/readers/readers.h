// The readers of options' values. Each accepts a value's text too, and throws as an OptionReader does.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/option_table.h"

namespace browser_agent::option_readers {

// plain.cpp
[[nodiscard]] std::string read_text(const Json& value);
[[nodiscard]] bool read_switch(const Json& value);
[[nodiscard]] double read_number(const Json& value, double least, double most);
[[nodiscard]] std::int64_t read_integer(const Json& value, std::int64_t least, std::int64_t most);
[[nodiscard]] Duration read_seconds(const Json& value);
[[nodiscard]] std::vector<std::string> read_list(const Json& value);
[[nodiscard]] std::size_t read_choice(const Json& value, const std::vector<std::string>& choices);
// An object or list, given in place, as JSON text or as the path of a file.
[[nodiscard]] Json read_document(const Json& value);
[[nodiscard]] Json read_object(const Json& value);
// A document as a list: an object is its only item.
[[nodiscard]] Json read_items(const Json& value);
// In place or as JSON text.
[[nodiscard]] bool holds_object(const Json& value);
void require_keys_among(const Json& value, const std::vector<std::string>& keys);

// run.cpp
[[nodiscard]] Duration read_extra_wait(const Json& value);
[[nodiscard]] std::vector<ToolOption> read_tools(const Json& value);
// A switch, a folder, or {"dir": folder}. Empty for no video.
[[nodiscard]] std::string read_video_folder(const Json& value);

// browser.cpp. Errors repeat neither the address nor the headers, which may hold a token.
[[nodiscard]] Size read_viewport(const Json& value);
[[nodiscard]] std::string read_cdp_url(const Json& value);
[[nodiscard]] std::vector<std::string> read_headers(const Json& value);
[[nodiscard]] std::optional<HumanManner> read_manner(const Json& value);

// identity.cpp
[[nodiscard]] std::string read_user_agent(const Json& value);
// "de_de.UTF-8" gives "de-DE".
[[nodiscard]] std::string read_locale(const Json& value);
// The name as the system's database spells it.
[[nodiscard]] std::string read_time_zone(const Json& value);
[[nodiscard]] Geolocation read_geolocation(const Json& value);
// A switch, or an object of the other options of its group and `args`.
void read_stealth(Options& options, const Json& value);

// proxy.cpp. Errors never repeat the value, which may hold a password.
// [SCHEME://][USER:PASSWORD@]HOST[:PORT], or {server, username, password, bypass}. The server comes back as
// SCHEME://HOST:PORT, and the bypass list as the texts of domain patterns.
[[nodiscard]] Proxy read_proxy(const Json& value);

// security.cpp. Errors never repeat something that could be a secret typed in the wrong place.
// A list of patterns, each item of which may hold several between commas.
[[nodiscard]] std::vector<DomainPattern> read_domains(const Json& value);
// {NAME: entry or [entry, ...]}
[[nodiscard]] std::vector<Credential> read_credentials(const Json& value);
// A list of NAME=env:VARIABLE[@DOMAIN,...] and NAME=vault[@DOMAIN,...]. Each replaces the credentials of its name.
void add_secret_references(Options& options, const Json& value);
[[nodiscard]] Json read_http_credentials(const Json& value);

}  // namespace browser_agent::option_readers
