#include "vision/observation/page_reader.h"

#include <map>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "cdp/settle.h"
#include "vision/placement.h"

namespace browser_agent {
namespace {

constexpr int most_frames_out_of_view = 3;
constexpr std::size_t longest_line = 100'000;  // In bytes, and more than the largest viewport shows.

const std::set<std::string_view>& mouse_events() {
    static const std::set<std::string_view> types{"click",       "dblclick",  "contextmenu", "mousedown", "mouseup",
                                                  "pointerdown", "pointerup", "mouseenter",  "mouseover", "drop"};
    return types;
}

class PageReader {
public:
    PageReader(ElementIndex& index, Observation& observation, const Progress& progress)
        : index_(index), observation_(observation), progress_(progress) {}

    // `visible` is empty for a frame that is out of view.
    Json read(const World& world, const std::optional<ViewRect>& visible) {
        const Placement placement(world, progress_);
        UnderWay& under_way = observation_.under_way;
        // What moves in a frame of another site is mostly an advertisement.
        if (visible && world.frame().process == world.tab()->main_frame().process)
            under_way.is_being_drawn = under_way.is_being_drawn || is_being_drawn(world, progress_);
        Json& listening = listening_by_process_[world.frame().process];
        const auto listeners =
            listening.is_null() ? std::optional(world.start_listener_search(progress_)) : std::nullopt;
        const Json node_ids =
            survey(world, visible ? placement.transform().to_frame(*visible) : FrameRect{}, progress_);
        if (listeners) listening = world.finish_listener_search(*listeners, mouse_events(), progress_);
        world.open_channel();
        Json report = world.call("describe", {node_ids, listening}, progress_);
        observation_.look += integer_at(report, "look");
        under_way.is_marked_busy = under_way.is_marked_busy || (visible && flag_at(report, "isBusy"));
        for (const char* list : {"items", "outOfView"}) drop_covered_points(report[list], placement);
        for (const Json& item : report["items"]) add_item(item, world, placement, observation_.in_view);
        for (const Json& item : report["outOfView"]) add_item(item, world, placement, observation_.offscreen);
        observation_.leaves_out = observation_.leaves_out || flag_at(report, "leavesOut");
        if (const Json& covered = report["covered"]; covered.is_object()) {
            note_covered(integer_at(covered, "count"), covered);
            observation_.has_covered_text = observation_.has_covered_text || flag_at(covered, "hidesText");
        }
        pictorial_area_ += number_at(report, "pictorialArea");
        return report;
    }

    [[nodiscard]] double pictorial_area() const { return pictorial_area_; }

private:
    // A frame's script cannot see what its parents draw over it. Controls that are left without a point go.
    void drop_covered_points(Json& items, const Placement& placement) {
        if (placement.owners().empty()) return;
        std::vector<ViewPoint> points;
        for (const Json& item : items) {
            std::ranges::copy(view_points(member(item, "points"), placement.transform()), std::back_inserter(points));
        }
        const std::vector<Json> obstacles = placement.obstacles(points, progress_);
        auto obstacle = obstacles.begin();
        Json kept = Json::array();
        for (Json& item : items) {
            Json free = Json::array();
            for (const Json& point : member(item, "points")) {
                if ((obstacle++)->is_null()) free.push_back(point);
            }
            if (free.empty() && !member(item, "points").empty()) {
                note_covered(1, *std::prev(obstacle));
                continue;
            }
            item["points"] = std::move(free);
            kept.push_back(std::move(item));
        }
        items = std::move(kept);
    }

    void note_covered(int count, const Json& cover) {
        observation_.covered_controls += count;
        observation_.cover = cover;
    }

    void add_item(const Json& item, const World& world, const Placement& placement, std::vector<Line>& lines) {
        const std::string kind = text_at(item, "kind");
        if (kind == "control") {
            add_control(item, world, placement.transform());
        } else if (kind == "frame") {
            add_frame(item, world, placement.transform());
        } else {
            const auto boundary = kind == "dialog" ? Line::Kind::DialogStart : Line::Kind::DialogEnd;
            lines.push_back({kind == "text" ? Line::Kind::Text : boundary,
                             with_marks_drawn(prefix_of(text_at(item, "text"), longest_line))});
        }
    }

    void add_control(const Json& item, const World& world, const FrameTransform& transform) {
        const auto points = view_points(member(item, "points"), transform);
        Json states = member(item, "states");
        if (states.contains("value")) states["value"] = with_marks_drawn(text_at(states, "value"));
        if (states.contains("text")) states["text"] = with_marks_drawn(text_at(states, "text"));
        (points.empty() ? observation_.offscreen : observation_.in_view)
            .push_back({.kind = Line::Kind::Control,
                        .text = with_marks_drawn(text_at(item, "name")),
                        .states = std::move(states),
                        .index = index_.index_of({world, integer_at(item, "handle")}),
                        .role = text_at(item, "role"),
                        .point = points.empty() ? std::nullopt : std::optional(points.front()),
                        .box = transform.to_view(frame_rect(member(item, "box"))),
                        .owner = text_at(item, "owner"),
                        .is_in_row = flag_at(item, "isInRow")});
    }

    void add_frame(const Json& item, const World& world, const FrameTransform& transform) {
        std::optional<ViewRect> visible;
        if (item.contains("visible")) visible = transform.to_view(frame_rect(item["visible"]));
        if (visible ? ++frames_in_view_ > most_frames_in_view : ++frames_out_of_view_ > most_frames_out_of_view) {
            observation_.leaves_out = true;
            return;
        }

        auto& lines = observation_.in_view;
        const std::size_t start = lines.size();
        lines.push_back({Line::Kind::FrameStart, text_at(item, "text")});
        try {
            const auto frame = Element{world, integer_at(item, "handle")}.content_frame(progress_);
            if (frame && !frame->failed) {
                Json remaining =
                    std::move(read(page_world(world.tab(), *frame, progress_), visible)["remainingScroll"]);
                lines[start].states = std::move(remaining);
            }
            if (frame && frame->failed) lines[start].states = {{"failed", true}};
        } catch (const Error& error) {
            // One frame that is loading, frozen or gone does not spoil the page.
            rethrow_if_fatal(error, progress_);
            lines[start].states = {{"unreadable", true}};
        }
        if (!visible || (lines.size() == start + 1 && lines[start].states.empty())) {
            lines.resize(start);
        } else {
            lines.push_back({Line::Kind::FrameEnd});
        }
    }

    ElementIndex& index_;
    Observation& observation_;
    const Progress& progress_;
    std::map<int, Json> listening_by_process_;
    int frames_in_view_ = 0;
    int frames_out_of_view_ = 0;
    double pictorial_area_ = 0;
};

}  // namespace

void read_page(const std::shared_ptr<Page>& tab, ElementIndex& index, Observation& observation,
               const Progress& progress) {
    const double width = tab->viewport().width;
    const double height = tab->viewport().height;
    PageReader reader(index, observation, progress);
    const Json report = reader.read(page_world(tab, tab->main_frame(), progress), ViewRect{0, 0, width, height});
    observation.title = text_at(report, "title");
    observation.remaining_scroll = member(report, "remainingScroll");
    observation.is_mostly_pictorial = reader.pictorial_area() >= width * height / 2;
}

}  // namespace browser_agent
