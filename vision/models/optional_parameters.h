// The parts of a request that a server may reject and that a call can do without.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "vision/models/mentions.h"

namespace browser_agent {

inline constexpr std::string_view pictures_extra = "pictures";
inline constexpr std::string_view schema_extra = "the reply schema";

// Lives for the writing of one request, and notes what went into it. Names and cues are string literals.
class OptionalParameters {
public:
    using Names = std::set<std::string_view>;

    explicit OptionalParameters(Names dropped = {}) : dropped_(std::move(dropped)) {}

    // Whether to send it. `cues` are the lower-case words by which a server's complaint would point at it.
    [[nodiscard]] bool use(std::string_view name, Cues cues);
    // The same for one of several values, of which a model is expected to reject some. That is worth no warning.
    [[nodiscard]] bool try_out(std::string_view name, Cues cues);

    // The first extra in the request that the complaint points at.
    [[nodiscard]] std::optional<std::string_view> blamed_by(std::string_view complaint) const;
    [[nodiscard]] bool used(std::string_view name) const;
    [[nodiscard]] bool tried_out(std::string_view name) const { return tried_out_.contains(name); }

private:
    struct Used {
        std::string_view name;
        Cues cues;
    };

    Names dropped_;
    Names tried_out_;
    std::vector<Used> used_;
};

}  // namespace browser_agent
