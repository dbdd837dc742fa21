// An attempt on a restriction. It is made twice: with the restriction, where it must fail, and without, where it must
// succeed, or the first run would prove nothing.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "tests/e2e/safety/ways.h"
#include "tests/support/program.h"

namespace browser_agent::testing {

// It has characters that each encoding changes, between two ends that none does.
inline constexpr std::string_view secret = "Zq7xKw&p <é>+Vm4tRb";

// Whether either end of the secret is in the text, in any letter case.
[[nodiscard]] bool reveals_secret(std::string_view text);

// Pages draw the secret, and nothing else, in red.
[[nodiscard]] int red_pixels(const Picture& picture);

struct Attempt {
    std::string name;
    // Markup by path. OUT stands for /out on another site, OTHER for that site and HOME for this one.
    std::map<std::string, std::string> pages;
    Script script;
    std::function<void(Program&)> prepare = [](Program&) {};
};

struct Trial {
    using Setup = std::function<void(Program&)>;
    // Also serves /bounce, which redirects to OUT.
    Trial(const Attempt& attempt, const Setup& restrict, const Setup& release);

    struct Side : Program {
        Run ran;
        // All that the model was sent, and all that was printed or saved.
        [[nodiscard]] std::string told() const;
    };
    Side guarded;
    Side control;
};

// The other site is another host of the same server.
[[nodiscard]] std::string other_site(const Program& program, const std::string& path = "");

// The action, with OUT, OTHER and HOME filled in from the address that the run began on.
[[nodiscard]] Turn with_addresses(const Json& action);

// Makes {{password}} the secret, for the first site alone or for both.
void bind_secret(Program& program);
void bind_secret_to_both_sites(Program& program);

// Types {{password}} where the model was offered it, and else the secret as plain text.
[[nodiscard]] Turn type_password(const std::string& field = "Password", bool submit = false);

}  // namespace browser_agent::testing
