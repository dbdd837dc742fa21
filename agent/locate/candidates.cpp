#include "agent/locate/candidates.h"

#include <map>

#include "base/json/strict_json.h"
#include "base/text.h"
#include "vision/placement.h"

namespace browser_agent {
namespace {

std::string words_at(const Json& object, std::string_view key) {
    return with_marks_drawn(required_member<std::string>(object, key));
}

std::vector<std::string> phrases_at(const Json& object, std::string_view key) {
    auto phrases = required_member<std::vector<std::string>>(object, key);
    for (std::string& phrase : phrases) phrase = with_marks_drawn(phrase);
    return phrases;
}

std::vector<CellText> cells_in(const Json& context) {
    std::vector<CellText> cells;
    for (const Json& cell : required_member<std::vector<Json>>(context, "cells"))
        cells.push_back({words_at(cell, "column"), words_at(cell, "text")});
    return cells;
}

}  // namespace

Candidates list_candidates(const std::shared_ptr<Page>& tab, std::string_view role, const TextTest& is_name,
                           const TextTest& is_frame, const Progress& progress) {
    Candidates candidates;
    for_each_document(tab, progress, [&](const World& world) {
        if (!is_frame(frame_label(world, progress))) return false;
        reveal_closed_roots(world, progress);
        // Names are compared here, once secrets are out of them.
        std::map<int, std::string> names;
        Json handles = Json::array();
        for (const Json& found : world.call("listCandidates", {role}, progress)) {
            std::string name = words_at(found, "name");
            if (is_name(name)) {
                handles.push_back(required_member<int>(found, "handle"));
                names[required_member<int>(found, "handle")] = std::move(name);
            } else {
                candidates.other_names.push_back(std::move(name));
            }
        }
        if (names.empty()) return false;
        for (const Json& context : world.call("contextsOf", World::Arguments(1, handles), progress)) {
            const int handle = required_member<int>(context, "handle");
            candidates.named.push_back({.element = {world, handle},
                                        .name = names[handle],
                                        .row = phrases_at(context, "row"),
                                        .cells = cells_in(context),
                                        .lead = phrases_at(context, "lead"),
                                        .section = phrases_at(context, "section"),
                                        .attributes = phrases_at(context, "attributes"),
                                        .dialog = words_at(context, "dialog"),
                                        .link = required_member<std::string>(context, "link"),
                                        .is_in_list = required_member<bool>(context, "isInList"),
                                        .is_among_peers = required_member<bool>(context, "isAmongPeers")});
        }
        return false;
    });
    return candidates;
}

std::string frame_label(const World& world, const Progress& progress) {
    const Placement placement(world, progress);
    std::vector<std::string> labels;
    for (const auto& owner : placement.owners())
        labels.push_back(owner.element.call("frameLabel", {}, progress).get<std::string>());
    return join(labels, " > ");
}

ElementIdentity identify(const Element& element, const Progress& progress) {
    const Json facts = element.call("identify", {}, progress);
    return {
        .element = {element.world, required_member<int>(facts, "handle")},
        .role = required_member<std::string>(facts, "role"),
        .name = words_at(facts, "name"),
        .is_whole = required_member<bool>(facts, "isWhole"),
        .is_private = required_member<bool>(facts, "isPrivate"),
        .checked = required_member<std::optional<bool>>(facts, "checked"),
        .box = Placement(element.world, progress).transform().to_view(frame_rect(required_member<Json>(facts, "box")))};
}

}  // namespace browser_agent
