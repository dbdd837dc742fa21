#include "agent/actions/handlers/files.h"

#include "agent/actions/handlers/rows.h"
#include "agent/actions/input/aim.h"
#include "agent/actions/uploads.h"
#include "base/json/strict_json.h"
#include "base/net/url.h"
#include "base/text.h"
#include "cdp/page.h"

namespace browser_agent {
namespace {

constexpr Duration chooser_timeout = 1s;

FileInput file_input_behind(ActionScope& scope, const Target& target) {
    const Element& element = target.element.value();
    for (const Node& node : element.world.call_for_nodes("fileInputs", {element.handle}, scope.progress)) {
        return {element.world.frame(), node.id};
    }
    click_on(scope, target);
    scope.settle();
    if (auto input = scope.tab()->opened_file_chooser(scope.progress.within(chooser_timeout))) return *input;
    throw Error(Code::NotActionable, "{} was clicked, but asked for no file.", target.summary);
}

std::string_view no_uploads(const Resources& resources) {
    return resources.options.uploads.empty() ? "no files were offered (the uploads option)" : "";
}

}  // namespace

UploadFileAction::Result UploadFileAction::run(ActionScope& scope) const {
    Result result;
    std::vector<std::string> real_paths;
    for (const std::string& written : paths) {
        const auto path = resolve_upload(scope.resources.options.uploads, written);
        real_paths.push_back(path.string());
        result.names.push_back(path.filename().string());
    }
    const Target found = scope.finder().find(target);
    const Element& element = found.element.value();
    result.target = found.summary;
    result.replaced = found.state.files;
    if (paths.size() > 1 && element.call("takesOneFile", {}, scope.progress) == true)
        throw Error(Code::InvalidAction, "{} takes one file.", found.summary);
    const FileInput input = file_input_behind(scope, found);
    scope.commit_change();
    scope.tab()->give_files(input, real_paths, scope.progress);
    return result;
}

Summary UploadFileAction::describe(const Result& result) {
    std::vector<std::string> names;
    std::ranges::transform(result.names, std::back_inserter(names), in_quotes);
    return {.news = fmt::format(
                "Gave {} to {}{}.", join(names, ", "), result.target,
                result.replaced.empty() ? "" : ", in place of " + in_quotes(shorten(result.replaced, 200)))};
}

void ClearFilesAction::run(ActionScope& scope) const {
    const Target found = scope.finder().find(target);
    scope.begin_change();
    if (found.element.value().call("clearFiles", {}, scope.progress) != true)
        throw Error(Code::InvalidAction, "{} is no file input.", found.summary);
    scope.outcome.sent_input = true;
}

void DownloadMediaAction::run(ActionScope& scope) const {
    const Target found = scope.finder().find(target);
    const Element& element = found.element.value();
    const auto address = required_member<std::string>(
        element.world.call_unfiltered("withElement", {element.handle, "mediaAddressOf"}, scope.progress), "result");
    const std::string scheme = scheme_of(address);
    if (address.empty()) throw Error(Code::NotActionable, "{} has no media or link to download.", found.summary);
    if (scheme != "http" && scheme != "https" && scheme != "data" && scheme != "blob")
        throw Error(Code::NotPermitted, "Only http, https, data and blob addresses can be downloaded.");
    const auto content = is_web_scheme(scheme) ? element.world.loaded_resource(address, scope.progress) : std::nullopt;
    if (!content) scope.context.require_allowed(address);
    scope.begin_change();
    if (element.world.call("saveMedia", {address, content ? Json(*content) : Json()}, scope.progress) != true)
        throw Error(Code::NotPermitted,
                    "It is on another site, which does not share it with this page. Open it instead.");
    scope.outcome.sent_input = true;
}

std::vector<ActionSpec> file_actions() {
    return {
        row<UploadFileAction>("index is the file input, or the button that asks for a file", Effect::Changes,
                              {.tool_summary = "Uploads an offered file:", .targeting = Targeting::Element},
                              no_uploads),
        row<ClearFilesAction>("", Effect::Changes, {.audience = Audience::Programs, .targeting = Targeting::Element}),
        row<DownloadMediaAction>("", Effect::Changes,
                                 {.audience = Audience::Programs, .targeting = Targeting::Element})};
}

}  // namespace browser_agent
