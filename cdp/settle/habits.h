// Which requests a page keeps making by itself.
#pragma once

#include <array>
#include <map>
#include <string_view>

#include "base/json_fwd.h"
#include "base/progress.h"

namespace browser_agent {

// The same for texts that differ only in their numbers.
[[nodiscard]] std::size_t hash_without_digits(std::string_view text);

// Three ways in which requests can be alike, from the narrowest to the widest.
struct Signature {
    [[nodiscard]] static Signature of(const Json& request);

    std::size_t exact = 0;     // The method, address and body, but for timestamps.
    std::size_t shape = 0;     // The same without any number, and without the query's values.
    std::size_t endpoint = 0;  // The method and the path, without numbers.
};

// A poll is known by the narrowest signature that its rounds share, so other questions to its endpoint are not taken
// for it. It is also known by its beat, which tells it from the same question asked by an action.
class Habits {
public:
    void note(const Signature& signature, Clock::time_point now);
    [[nodiscard]] bool includes(const Signature& signature) const;
    [[nodiscard]] bool is_due(const Signature& signature, Clock::time_point now) const;

private:
    struct Rounds {
        int count = 0;
        Clock::time_point last;
        Clock::duration gap{};
    };

    [[nodiscard]] const Rounds* find(const Signature& signature) const;

    std::array<std::map<std::size_t, Rounds>, 3> rounds_;  // For each of the three signatures.
};

}  // namespace browser_agent
