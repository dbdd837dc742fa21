#include "agent/flow/comparison.h"

#include <algorithm>
#include <string>

#include "agent/flow/pattern.h"

namespace browser_agent {
namespace {

bool does_the_same(FlowStep one, const FlowStep& other) {
    one.expect.url = other.expect.url;
    return one == other;
}

// The later one, if they are on different sites or of different depth.
std::string covering_both(std::string_view earlier, std::string_view later) {
    if (written_origin(earlier) != written_origin(later) ||
        std::ranges::count(earlier, '/') != std::ranges::count(later, '/'))
        return std::string(later);
    std::string both;
    while (true) {
        const auto one = earlier.substr(0, earlier.find('/'));
        const auto other = later.substr(0, later.find('/'));
        both += one == other ? std::string(one) : template_of({{std::string(any_segment), true}});
        if (other.size() == later.size()) return both;
        both += '/';
        earlier.remove_prefix(one.size() + 1);
        later.remove_prefix(other.size() + 1);
    }
}

}  // namespace

bool reconcile(const std::vector<FlowStep>& earlier, std::vector<FlowStep>& later) {
    if (!std::ranges::equal(earlier, later, does_the_same)) return false;
    // Where the last step leads is all that tells success from failure, so it stays as strict as it was recorded.
    for (std::size_t at = 0; at + 1 < later.size(); ++at)
        later[at].expect.url = covering_both(earlier[at].expect.url, later[at].expect.url);
    return true;
}

}  // namespace browser_agent
