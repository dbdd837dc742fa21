#include "vision/models/fault_message.h"

#include <fmt/format.h>

#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t longest_quote = 400;
// Shorter ones are placeholders for servers that check no key, and would match inside ordinary words.
constexpr std::size_t shortest_key = 5;

std::string key_remedy(const Provider& provider) {
    if (provider.key_variables.empty()) return "Check --api-key.";
    return fmt::format("Check {} or --api-key.", provider.key_variables.front());
}

std::string address_remedy(const Endpoint& endpoint) {
    switch (endpoint.provider->hosting) {
        case Hosting::Ollama: return "Start it with `ollama serve`, or set OLLAMA_HOST.";
        case Hosting::Local: return "Try a smaller model if memory ran out.";
        case Hosting::Service: break;
    }
    if (!endpoint.at_custom_address) return "Check the network and the proxy variables.";
    return fmt::format("Check that the server runs, and its address (--base-url or {}).",
                       endpoint.provider->url_variable);
}

std::string name_remedy(const Endpoint& endpoint) {
    if (endpoint.provider->hosting == Hosting::Ollama) return fmt::format("Run `ollama pull {}`.", endpoint.model);
    return endpoint.at_custom_address ? "Check the model's name, and the address's path (it often ends in /v1)."
                                      : "Check the model's name.";
}

}  // namespace

std::string quote_server(std::string words, const Endpoint& endpoint) {
    // First, because taking characters out could put the key together.
    words = printable(join(split(words, " \t\r\n"), " "));
    if (endpoint.api_key.size() >= shortest_key) words = replace_all(words, endpoint.api_key, "[key]");
    auto line = shorten(words, longest_quote);
    if (line.ends_with('.')) line.pop_back();
    return line;
}

std::string explain(const Fault& fault, const Endpoint& endpoint) {
    const auto say = [&](std::string_view what, std::string_view remedy) {
        return fmt::format("{} at {} {} ({}). {}", endpoint.name(), http_origin(endpoint.base_url).value_or(""), what,
                           quote_server(fault.reason, endpoint), remedy);
    };
    switch (fault.kind) {
        case FaultKind::Unreachable: return say("cannot be reached", address_remedy(endpoint));
        case FaultKind::TimedOut: return say("did not answer in time", "Raise --model-timeout.");
        case FaultKind::TooLarge: return say("sent too much", "Check that the address is a model server's.");
        case FaultKind::Untrusted:
            return say("has a certificate that is not trusted", "For a private authority, set SSL_CERT_FILE.");
        case FaultKind::RefusedKey: return say("refused the key", key_remedy(*endpoint.provider));
        case FaultKind::EmptyAccount:
            return say("has no credit or quota left",
                       "Top up the account or raise its limit, or choose another --model.");
        case FaultKind::RefusedAccount:
            return say("does not serve this account", "Check its region and billing, or choose another --model.");
        case FaultKind::OutOfMemory: return say("does not fit in memory", "Choose a smaller model.");
        case FaultKind::RateLimited:
            return say("stays rate-limited", "Try again later or with fewer runs at once, or set --fallback-model.");
        case FaultKind::Overflow:
            return say("cannot take even the shortest prompt", "Choose a model or server with a larger context.");
        case FaultKind::NotFound: return say("was not found", name_remedy(endpoint));
        case FaultKind::Passing: return say("stays unavailable", "Try again later, or set --fallback-model.");
        case FaultKind::BadPicture:
        case FaultKind::Filtered:
        case FaultKind::Rejected:
        case FaultKind::Lasting: break;
    }
    if (contains(ascii_lower(fault.reason), "model")) return say("rejected the request", "Check the model's name.");
    return say("rejected the request", endpoint.at_custom_address ? "Check the address, or choose another --model."
                                                                  : "Mend what it names, or choose another --model.");
}

}  // namespace browser_agent
