#include "vision/placement.h"

#include <cmath>
#include <ranges>

#include "base/error.h"

namespace browser_agent {
namespace {

// From the main frame down.
std::vector<Frame> path_to(const World& world) {
    std::vector<Frame> path{world.frame()};
    while (!path.front().parent_id.empty()) {
        const auto parent = world.tab()->find_frame(path.front().parent_id);
        if (!parent) throw Error(Code::PageChanged, "The frame is gone.");
        path.insert(path.begin(), *parent);
    }
    return path;
}

}  // namespace

Placement::Placement(const World& world, const Progress& progress) {
    const std::vector<Frame> path = path_to(world);
    // The browser measures from the outermost frame of each process, and not from the parent.
    FrameTransform process_root;
    for (std::size_t depth = 1; depth < path.size(); ++depth) {
        const World parent = page_world(world.tab(), path[depth - 1], progress);
        const FrameOwner found = parent.owner_of(path[depth], "frameOwner", progress);
        const Json& owner = found.described;
        const auto corner = [&](std::size_t number) { return process_root.to_view(found.corners.at(number)); };
        owners_.push_back({{parent, integer_at(owner, "handle")}, transform_});
        transform_ = {corner(0), corner(1), corner(3), number_at(owner, "width"), number_at(owner, "height")};
        if (path[depth].process != parent.frame().process) process_root = transform_;
    }
}

std::vector<Json> Placement::obstacles(const std::vector<ViewPoint>& points, const Progress& progress) const {
    std::vector<Json> found(points.size());
    if (points.empty()) return found;
    for (const Owner& owner : std::views::reverse(owners_)) {
        const Json answers = owner.element.call("obstaclesOver", {frame_pairs(points, owner.transform)}, progress);
        for (std::size_t i = 0; i < found.size(); ++i) {
            if (!answers.at(i).is_null()) found[i] = answers[i];
        }
    }
    return found;
}

std::vector<ViewPoint> view_points(const Json& pairs, const FrameTransform& transform) {
    std::vector<ViewPoint> points;
    for (const Json& pair : pairs) {
        const ViewPoint point = transform.to_view(FramePoint{pair.at(0).get<double>(), pair.at(1).get<double>()});
        points.push_back({std::round(point.x), std::round(point.y)});
    }
    return points;
}

Json frame_pairs(const std::vector<ViewPoint>& points, const FrameTransform& transform) {
    Json pairs = Json::array();
    for (const ViewPoint point : points) {
        const FramePoint local = transform.to_frame(point);
        pairs.push_back({local.x, local.y});
    }
    return pairs;
}

FrameRect frame_rect(const Json& box) {
    return {number_at(box, "left"), number_at(box, "top"), number_at(box, "right"), number_at(box, "bottom")};
}

std::optional<Hit> hit_at(const std::shared_ptr<Page>& tab, ViewPoint point, const Progress& progress) {
    std::optional<Hit> hit;
    for (std::optional frame = tab->main_frame(); frame;) {
        const World world = page_world(tab, *frame, progress);
        const FramePoint local = Placement(world, progress).transform().to_frame(point);
        Json described = world.call("targetAt", {local.x, local.y}, progress);
        if (described.is_null()) break;
        hit = Hit{{world, integer_at(described, "handle")}, std::move(described)};
        frame = flag_at(hit->described, "isFrame") ? hit->element.content_frame(progress) : std::nullopt;
    }
    return hit;
}

}  // namespace browser_agent
