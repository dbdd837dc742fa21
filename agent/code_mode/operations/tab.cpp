// What a program can see of a whole tab.
#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "agent/actions/handlers/view.h"
#include "agent/actions/input/text_field.h"
#include "agent/code_mode/locator.h"
#include "agent/code_mode/operations.h"
#include "agent/code_mode/tokens.h"
#include "base/text.h"
#include "vision/capture/screenshot.h"
#include "vision/observation/observation_text.h"

namespace browser_agent::code_mode {
namespace {

constexpr std::size_t longest_selection = 10'000;

Json size_object(Size size) {
    return {{"width", size.width}, {"height", size.height}};
}

Attempt title(Call& call) {
    if (Attempt text = ask_main_frame(call, "title")) return text;
    return call.wait_or_fail(Error(Code::PageChanged, "The page keeps changing documents."));
}

void add_focus_and_selection(Call& call, const std::shared_ptr<Page>& tab, Json& snapshot) {
    try {
        const auto focus = find_focus(tab, call.progress);
        if (!focus) return;
        if (!focus->is_body) {
            snapshot["focus"] = {
                {"ref", index_for(call, focus->element)}, {"role", focus->role}, {"name", shorten(focus->name, 160)}};
        }
        Json selected =
            page_world(tab, focus->element.world.frame(), call.progress).call("selectedText", {}, call.progress);
        if (selected == "") return;
        if (tab->filter()) {
            snapshot["omissions"].push_back("The selection is left out, as it could be a part of a secret.");
        } else {
            snapshot["selection"] = shorten(selected.get<std::string>(), longest_selection);
        }
    } catch (const Error& error) {
        rethrow_if_fatal(error, call.progress);  // Otherwise the content says what is wrong with the page.
    }
}

Json omissions_of(const Observation& observation) {
    Json omissions = Json::array();
    if (!observation.remaining_scroll.empty())
        omissions.push_back("What is out of view is left out. Locators reach it.");
    if (observation.covered_controls > 0)
        omissions.push_back(fmt::format("Covered controls are left out: {}.", observation.covered_controls));
    for (const Line* control : observation.controls()) {
        if (!flag_at(control->states, "filled")) continue;
        omissions.push_back("The values of protected fields are left out.");
        break;
    }
    return omissions;
}

Attempt snapshot(Call& call) {
    const auto tab = call.enter_tab();
    const Observation& observation = call.program.driver.observe(call.progress);
    call.program.trace.has_own_snapshot = true;
    Json frames = Json::array();
    for (const Frame& frame : tab->frames()) {
        if (!frame.parent_id.empty()) frames.push_back({{"url", shorten(filtered(tab->filter(), frame.url), 2000)}});
    }
    Json taken{{"title", observation.title},
               {"url", nullptr},
               {"content", observation_text(observation, {observation.viewport})},
               {"omissions", omissions_of(observation)},
               {"focus", nullptr},
               {"selection", nullptr},
               {"frames", std::move(frames)}};
    if (!observation.dialog) add_focus_and_selection(call, tab, taken);
    if (const int tokens = mask_tokens(taken); tokens > 0)
        taken["omissions"].push_back(fmt::format("What looks like an access token is masked: {}.", tokens));
    taken["url"] = observation.url;
    return taken;
}

std::optional<PageRegion> read_clip(const Json& clip) {
    if (clip.is_null()) return std::nullopt;
    const auto pixels = [&](std::string_view key) {
        return static_cast<int>(std::lround(std::clamp(number_at(clip, key), -1e8, 1e8)));
    };
    return PageRegion{pixels("x"), pixels("y"), {pixels("width"), pixels("height")}};
}

Attempt screenshot(Call& call) {
    call.enter_tab()->require_answering();
    ProgramState& program = call.program;
    const RegionRequest request{flag_at(call.fields, "fullPage"), read_clip(member(call.fields, "clip")),
                                limits::image_side};
    const Picture& picture = program.screenshots.emplace_back(
        masked_region(program.driver.context().current(call.progress), program.driver.observer().shown(),
                      program.resources.secrets.redactor(), request,
                      program.resources.options.highlight ? Indices::Drawn : Indices::None, call.progress));
    Json handle = size_object(picture.size);
    handle["imageId"] = call.program.screenshots.size() - 1;
    return handle;
}

Attempt set_viewport_size(Call& call) {
    call.enter_tab();
    call.perform(call.action<ResizeAction>({"width", "height"}));
    return Json();
}

Attempt dialog(Call& call) {
    const auto open = call.enter_tab()->dialog();
    if (!open) return Json();
    return Json{{"type", open->kind}, {"message", open->message}, {"defaultValue", open->default_text}};
}

}  // namespace

std::vector<OperationSpec> tab_operations() {
    return {{"tab.url", [](Call& call) { return Attempt(call.tab()->url()); }},
            {"tab.title", title},
            {"tab.snapshot", snapshot},
            {"tab.screenshot", screenshot},
            {"tab.viewportSize", [](Call& call) { return Attempt(size_object(call.tab()->viewport())); }},
            {"tab.setViewportSize", set_viewport_size},
            {"tab.getJsDialog", dialog}};
}

}  // namespace browser_agent::code_mode
