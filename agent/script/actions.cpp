// The steps that programs take and models do not. As actions, they are guarded and waited for like any other.
#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "agent/actions/aim.h"
#include "agent/actions/table.h"
#include "agent/actions/upload_actions.h"
#include "base/text.h"
#include "base/url.h"

namespace browser_agent {
namespace {

constexpr Size smallest_viewport{320, 320};
constexpr Size largest_viewport{3840, 2160};

std::string focus(ActionScope& scope, const Json& fields) {
    const Target target = find_target(scope, fields);
    scope.begin_change();
    if (target.element.value().call("focus", {}, scope.progress) != true)
        throw Error(Code::NotActionable, "{} does not take the focus.", target.summary);
    return "";
}

std::string select(ActionScope& scope, const Json& fields) {
    const Target target = find_target(scope, fields);
    const Element& element = target.element.value();
    const Json& positions = member(member(fields, "choice"), "positions");
    std::ignore = aim_at(scope, target, IfDisabled::Refuse);
    scope.begin_change();
    scope.outcome.sent_input = true;
    try {
        element.call("selectOnly", {positions}, scope.progress);
        scope.settle();
        if (element.call("holdsChoice", {}, scope.progress) == true) return "";
    } catch (const Error& error) {
        // The choice led to another page, or to a dialog.
        if (error.code() == Code::StaleElement || error.code() == Code::PageChanged) return "";
        throw;
    }
    throw Error(Code::NotActionable, "{} refused or undid the choice.", target.summary);
}

std::string set_files(ActionScope& scope, const Json& fields) {
    const auto paths = fields.at("paths").get<std::vector<std::string>>();
    const Target target = find_target(scope, fields);
    const Element& element = target.element.value();
    if (paths.size() > 1 && element.call("takesOneFile", {}, scope.progress) == true)
        throw Error(Code::InvalidAction, "{} takes one file.", target.summary);
    if (!paths.empty()) return upload_files(scope, fields, paths);
    scope.begin_change();
    if (element.call("clearFiles", {}, scope.progress) != true)
        throw Error(Code::InvalidAction, "{} is no file input.", target.summary);
    scope.outcome.sent_input = true;
    return "";
}

std::string resize(ActionScope& scope, const Json& fields) {
    const Size size{integer_at(fields, "width"), integer_at(fields, "height")};
    if (size.width < smallest_viewport.width || size.width > largest_viewport.width ||
        size.height < smallest_viewport.height || size.height > largest_viewport.height) {
        throw Error(Code::InvalidAction, "A viewport is {} to {} pixels wide and {} to {} high.",
                    smallest_viewport.width, largest_viewport.width, smallest_viewport.height, largest_viewport.height);
    }
    scope.begin_change();
    scope.tab()->resize(size, scope.progress);
    return "";
}

std::string download(ActionScope& scope, const Json& fields) {
    const Target target = find_target(scope, fields);
    const Element& element = target.element.value();
    const World& world = element.world;
    const std::string address =
        text_at(world.call_unfiltered("withElement", {element.handle, "mediaAddressOf"}, scope.progress), "result");
    const std::string scheme = scheme_of(address);
    if (address.empty()) throw Error(Code::NotActionable, "{} has no media or link to download.", target.summary);
    if (scheme != "http" && scheme != "https" && scheme != "data" && scheme != "blob")
        throw Error(Code::NotPermitted, "Only http, https, data and blob addresses can be downloaded.");
    const auto content = is_web_scheme(scheme) ? world.loaded_resource(address, scope.progress) : std::nullopt;
    if (!content) scope.context.require_allowed(address);
    scope.begin_change();
    if (world.call("saveMedia", {address, content ? Json(*content) : Json()}, scope.progress) != true)
        throw Error(Code::NotPermitted,
                    "It is on another site, which does not share it with this page. Open it instead.");
    scope.outcome.sent_input = true;
    return "";
}

}  // namespace

std::vector<ActionSpec> script_actions() {
    using enum FieldType;
    const Field index{"index", Integer, true};
    return {{"script_focus", "", {index}, Effect::Scrolls, focus},
            {"script_select", "", {index, {"choice", Object, true}}, Effect::Changes, select},
            {"script_files", "", {index, {"paths", Texts, true}}, Effect::Changes, set_files},
            {"script_resize", "", {{"width", Integer, true}, {"height", Integer, true}}, Effect::Scrolls, resize},
            {"script_download", "", {index}, Effect::Changes, download}};
}

}  // namespace browser_agent
