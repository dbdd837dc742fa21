#include "vision/namesakes.h"

#include <map>

#include "base/text.h"
#include "vision/placement.h"

namespace browser_agent {
namespace {

std::vector<std::string> phrases_at(const Json& object, std::string_view key) {
    std::vector<std::string> phrases;
    for (const Json& phrase : member(object, key)) phrases.push_back(with_marks_drawn(phrase.get<std::string>()));
    return phrases;
}

std::vector<CellText> cells_in(const Json& setting) {
    std::vector<CellText> cells;
    for (const Json& cell : member(setting, "cells"))
        cells.push_back({with_marks_drawn(text_at(cell, "column")), with_marks_drawn(text_at(cell, "text"))});
    return cells;
}

}  // namespace

Lineup line_up(const std::shared_ptr<Tab>& tab, const std::string& role, const TextTest& is_name,
               const TextTest& is_frame, const Progress& progress) {
    Lineup lineup;
    for_each_document(tab, progress, [&](const World& world) {
        if (!is_frame(frame_label(world, progress))) return false;
        reveal_closed_roots(world, progress);
        // Names are compared here, once secrets are out of them.
        std::map<int, std::string> names;
        Json handles = Json::array();
        for (const Json& found : world.call("elementsOfRole", {role}, progress)) {
            std::string name = with_marks_drawn(text_at(found, "name"));
            if (is_name(name)) {
                handles.push_back(integer_at(found, "handle"));
                names[integer_at(found, "handle")] = std::move(name);
            } else {
                lineup.other_names.push_back(std::move(name));
            }
        }
        if (names.empty()) return false;
        for (const Json& setting : world.call("settingsOf", World::Arguments(1, handles), progress)) {
            const int handle = integer_at(setting, "handle");
            lineup.namesakes.push_back({.element = {world, handle},
                                        .name = names[handle],
                                        .row = phrases_at(setting, "row"),
                                        .cells = cells_in(setting),
                                        .lead = phrases_at(setting, "lead"),
                                        .section = phrases_at(setting, "section"),
                                        .attributes = phrases_at(setting, "attributes"),
                                        .dialog = with_marks_drawn(text_at(setting, "dialog")),
                                        .link = text_at(setting, "link"),
                                        .is_in_list = flag_at(setting, "isInList"),
                                        .is_among_peers = flag_at(setting, "isAmongPeers")});
        }
        return false;
    });
    return lineup;
}

std::string frame_label(const World& world, const Progress& progress) {
    const Placement placement(world, progress);
    std::vector<std::string> labels;
    for (const auto& owner : placement.owners())
        labels.push_back(owner.element.call("frameLabel", {}, progress).get<std::string>());
    return join(labels, " > ");
}

Likeness likeness_of(const Element& element, const Progress& progress) {
    const Json facts = element.call("identify", {}, progress);
    return {.element = {element.world, integer_at(facts, "handle")},
            .role = text_at(facts, "role"),
            .name = with_marks_drawn(text_at(facts, "name")),
            .is_whole = flag_at(facts, "isWhole"),
            .is_private = flag_at(facts, "isPrivate"),
            .checked = facts.contains("checked") ? std::optional(flag_at(facts, "checked")) : std::nullopt,
            .box = Placement(element.world, progress).transform().to_view(frame_rect(member(facts, "box")))};
}

}  // namespace browser_agent
