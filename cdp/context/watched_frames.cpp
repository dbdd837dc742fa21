#include "cdp/context/watched_frames.h"

#include "base/error.h"
#include "cdp/settle/timer_scripts.h"
#include "cdp/targets/page_target.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_watched_frames = 12;

}  // namespace

std::vector<World> watched_frames(const std::shared_ptr<Page>& tab, const Progress& progress) {
    std::vector<World> worlds;
    for (const Frame& frame : tab->frames()) {
        const bool was_looked_into = tab->target().connection().locked([&] { return !frame.remote->scripts.empty(); });
        if (!frame.parent_id.empty() && (!was_looked_into || worlds.size() == most_watched_frames)) continue;
        try {
            worlds.emplace_back(tab, frame, quiet_script(), progress);
        } catch (const Error& error) {
            if (frame.parent_id.empty()) throw;
            rethrow_if_fatal(error, progress);
        }
    }
    return worlds;
}

bool takes_input(const std::shared_ptr<Page>& tab, const Progress& progress) {
    const std::vector<World> worlds = watched_frames(tab, progress);
    const auto last_inputs = [&] {
        std::vector<Json> times;
        times.reserve(worlds.size());
        for (const World& world : worlds) times.push_back(world.call("lastInputTime", {}, progress));
        return times;
    };
    const std::vector<Json> before = last_inputs();
    const ViewPoint at =
        tab->target().with_state([](const TargetState& state) { return state.pointer.value_or(Pointer()).at; });
    for (const double x : {at.x < 1 ? at.x + 1 : at.x - 1, at.x})
        tab->target().call("Input.dispatchMouseEvent", {{"type", "mouseMoved"}, {"x", x}, {"y", at.y}}, progress);
    return last_inputs() != before;
}

}  // namespace browser_agent
