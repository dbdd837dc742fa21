#include "vision/models/optional_parameters.h"

namespace browser_agent {

bool OptionalParameters::use(std::string_view name, Cues cues) {
    if (dropped_.contains(name)) return false;
    used_.push_back({name, std::move(cues)});
    return true;
}

bool OptionalParameters::try_out(std::string_view name, Cues cues) {
    tried_out_.insert(name);
    return use(name, std::move(cues));
}

std::optional<std::string_view> OptionalParameters::blamed_by(std::string_view complaint) const {
    const auto words = ascii_lower(complaint);
    const auto found = std::ranges::find_if(used_, [&](const Used& extra) { return mentions(words, extra.cues); });
    return found == used_.end() ? std::nullopt : std::optional(found->name);
}

bool OptionalParameters::used(std::string_view name) const {
    return std::ranges::find(used_, name, &Used::name) != used_.end();
}

}  // namespace browser_agent
