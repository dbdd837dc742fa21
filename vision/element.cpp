#include "vision/element.h"

#include "base/error.h"
#include "base/json/strict_json.h"
#include "base/text.h"

namespace browser_agent {

Json Element::call(std::string_view function, World::Arguments arguments, const Progress& progress) const {
    arguments.insert(arguments.begin(), {Json(handle), Json(function)});
    try {
        if (world.is_current()) {
            Json answer = world.call("withElement", arguments, progress);
            if (answer.is_object()) return std::move(answer["result"]);
        }
    } catch (const Error& error) {
        if (error.code() != Code::PageChanged || world.is_current()) throw;
    }
    throw Error(Code::StaleElement,
                "That element was removed or redrawn. Use an index from the newest observation, or a quoted name in "
                "description.");
}

std::optional<Json> Element::try_call(std::string_view function, World::Arguments arguments,
                                      const Progress& progress) const {
    try {
        return call(function, std::move(arguments), progress);
    } catch (const Error& error) {
        if (error.code() != Code::StaleElement && error.code() != Code::PageChanged) throw;
        return std::nullopt;
    }
}

std::optional<Frame> Element::content_frame(const Progress& progress) const {
    const auto nodes = world.call_for_nodes("nodesOf", {handle}, progress);
    return nodes.empty() ? std::nullopt : world.frame_in(nodes.front().id, progress);
}

std::string summary_of(const Json& described) {
    return fmt::format("{} {}", shorten(required_member<std::string>(described, "role"), 30),
                       in_quotes(shorten(required_member<std::string>(described, "name"), 80)));
}

}  // namespace browser_agent
