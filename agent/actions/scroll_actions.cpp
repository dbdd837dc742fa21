#include <ranges>

#include "agent/actions/table.h"
#include "agent/actions/target.h"
#include "base/text.h"
#include "vision/placement.h"

namespace browser_agent {
namespace {

constexpr int default_amount = 400;
constexpr int longest_wait_ms = 10'000;
constexpr Duration text_poll_interval = 50ms;

// The element's own pane, else its document, else what holds its frame. Null if none of them scrolls that way.
Json scroll_around(const Element& element, const World::Arguments& how, const Progress& progress) {
    Json moved = element.call("scrollAround", how, progress);
    const Placement placement(element.world, progress);
    for (const auto& owner : std::views::reverse(placement.owners())) {
        if (moved.is_null()) moved = owner.element.call("scrollAround", how, progress);
    }
    return moved;
}

std::string scroll(Scene& scene, const Json& fields) {
    const Progress& progress = scene.progress;
    if (fields.contains("index") && !fields.contains("direction") && !fields.contains("amount")) {
        const Target target = find_target(scene, fields);
        scene.begin_change();
        target.element->call("bringIntoView", {}, progress);
        return fmt::format("Brought {} into view.", target.summary);
    }
    const std::string direction = text_at(fields, "direction", "down");
    const int amount = integer_at(fields, "amount", default_amount);
    if (amount < 1) throw Error(Code::InvalidAction, "amount is a positive number of pixels.");
    const World::Arguments how{direction, amount};
    const auto tab = scene.tab();
    const Target target = names_target(fields) ? find_target(scene, fields) : Target{};
    const ViewPoint point = target.point.value_or(ViewPoint{tab->viewport().width / 2.0, tab->viewport().height / 2.0});

    scene.begin_change();
    Json moved = target.element ? scroll_around(*target.element, how, progress)
                                : page_world(tab, tab->main_frame(), progress).call("scrollView", how, progress);
    if (!target.element && integer_at(moved, "moved") == 0) {
        // The content may be in a frame.
        const auto hit = hit_at(tab, point, progress);
        if (hit && (moved.is_null() || !hit->element.world.frame().parent_id.empty()))
            moved = scroll_around(hit->element, how, progress);
    }
    if (moved.is_null()) {
        // Maps and editors scroll by script.
        const double distance = direction == "up" || direction == "left" ? -amount : amount;
        const bool is_vertical = direction == "up" || direction == "down";
        scene.input().wheel(point, is_vertical ? 0 : distance, is_vertical ? distance : 0);
        return fmt::format("Nothing there has a scroll bar; the wheel was turned {} instead.", direction);
    }
    const std::string_view what = flag_at(moved, "isPane") ? "pane" : "page";
    if (integer_at(moved, "moved") == 0) return fmt::format("The {} cannot scroll further {}.", what, direction);
    return fmt::format("Scrolled the {} {} by {} px{}.", what, direction, integer_at(moved, "moved"),
                       integer_at(moved, "left") == 0 ? ", to its end" : "");
}

struct Occurrences {
    World world;
    int count = 0;
};

std::vector<Occurrences> occurrences_of(Scene& scene, const std::string& text) {
    std::vector<Occurrences> found;
    for_each_document(scene.tab(), scene.progress, [&](const World& world) {
        reveal_closed_roots(world, scene.progress);
        if (const int count = world.call("countText", {text}, scene.progress).get<int>(); count > 0)
            found.push_back({world, count});
        return false;
    });
    return found;
}

std::string find_text(Scene& scene, const Json& fields) {
    const std::string text = text_at(fields, "text");
    auto found = occurrences_of(scene, text);
    scene.begin_change();
    if (found.empty()) {
        for_each_document(scene.tab(), scene.progress, [&](const World& world) {
            return world.call("uncoverText", {text}, scene.progress) == true;
        });
        found = occurrences_of(scene, text);
    }
    int total = 0;
    for (const auto& each : found) total += each.count;
    if (total == 0) throw Error(Code::NotFound, "The page does not show {}.", in_quotes(text));

    const int wanted = integer_at(fields, "nth", 1);
    if (wanted < 1 || wanted > total) throw Error(Code::NotFound, "There are only {} matches.", total);
    int position = wanted - 1;
    auto holder = found.begin();
    for (; position >= holder->count; ++holder) position -= holder->count;
    const Json context = holder->world.call("revealText", {text, position}, scene.progress);
    return fmt::format("Match {} of {} is in view: {}", wanted, total,
                       in_quotes(shorten(text_at(context, "text"), 120)));
}

std::string wait(Scene& scene, const Json& fields) {
    const std::string text = text_at(fields, "text");
    const int asked = integer_at(fields, "ms", text.empty() ? 1000 : longest_wait_ms);
    const Duration length(std::clamp(asked, 0, longest_wait_ms));
    if (text.empty()) {
        scene.progress.pause(length);
        return fmt::format("Waited {} ms.", length.count());
    }
    // Looking again covers every frame and outlives navigations, as no observer in one document could.
    for (const Progress limit = scene.progress.within(length);; scene.progress.pause(text_poll_interval)) {
        try {
            if (!occurrences_of(scene, text).empty()) return fmt::format("{} is there.", in_quotes(text));
        } catch (const Error& error) {
            if (error.code() != Code::PageChanged || scene.tab()->dialog()) throw;
        }
        if (limit.expired()) throw Error(Code::Timeout, "{} did not appear in {} ms.", in_quotes(text), length.count());
    }
}

}  // namespace

std::vector<ActionSpec> scroll_actions() {
    using enum FieldType;
    return {{"scroll",
             "amount is in pixels (400); with index or x,y, the pane there; index alone brings it into view",
             {{"direction", Text, false, {"down", "up", "left", "right"}},
              {"amount", Integer},
              {"index", Integer},
              {"x", Number},
              {"y", Number}},
             Effect::Scrolls,
             scroll},
            {"find_text",
             "scrolls to the text, or to its nth match",
             {{"text", Text, true}, {"nth", Integer}},
             Effect::Scrolls,
             find_text},
            {"wait",
             "for ms (at most 10000), or until text appears",
             {{"ms", Integer}, {"text", Text}},
             Effect::Looks,
             wait}};
}

}  // namespace browser_agent
