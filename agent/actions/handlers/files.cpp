#include "agent/actions/handlers/files.h"

#include <algorithm>
#include <tuple>

#include "agent/actions/handlers/rows.h"
#include "agent/files/run_files.h"
#include "base/json/strict_json.h"
#include "base/net/url.h"
#include "base/text.h"
#include "cdp/page.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_told_names = 10;

bool names_other_offered_file(const std::vector<std::string>& offered, const std::string& name, const fs::path& own) {
    try {
        return !is_same_file(resolve_upload(offered, {name}).named.front(), own);
    } catch (const Error&) {
        return false;
    }
}

// What the operator offers, and those of the run's own files that hold no secret.
Upload upload_of(std::vector<std::string> paths, const std::string& origin, const ActionScope& scope) {
    const std::vector<std::string>& offered = scope.resources.options.uploads;
    std::vector<std::string> allowed = offered;
    for (std::string& path : paths) {
        const auto own = scope.files->for_upload(path, origin, scope.progress);
        if (!own) continue;
        if (names_other_offered_file(offered, path, *own)) {
            throw Error(Code::NotUnique, "{} names an offered file, and also {}. Give the whole path.", in_quotes(path),
                        in_quotes(own->string()));
        }
        path = allowed.emplace_back(*own);
    }
    Upload upload = resolve_upload(allowed, paths);
    // An offered folder may hold the run's own.
    for (const fs::path& file : upload.files) {
        if (!scope.resources.secrets.empty() && std::ranges::count(paths, file.string()) == 0)
            std::ignore = scope.files->for_upload(file, origin, scope.progress);
    }
    return upload;
}

}  // namespace

UploadFileAction::Result UploadFileAction::run(ActionScope& scope) const {
    const Target found = scope.finder().find(target);
    const Upload upload = upload_of(paths, found.element.value().world.frame().url, scope);
    Result result{.target = found.summary, .replaced = found.state.files};
    for (const auto& file : upload.files) result.names.push_back(file.filename().string());
    result.route = deliver_files(scope, found, upload);
    return result;
}

Summary UploadFileAction::describe(const Result& result) {
    std::vector<std::string> names;
    std::ranges::transform(result.names, std::back_inserter(names), in_quotes);
    if (names.size() > most_told_names) {
        names.resize(most_told_names);
        names.push_back(fmt::format("and {} more", result.names.size() - most_told_names));
    }
    if (result.route != UploadRoute::Chosen) {
        return {.news = fmt::format(
                    "Dropped {} on {}.{}", join(names, ", "), result.target,
                    result.is_doubtful() ? " Only the page around it answered, so see whether it took that." : "")};
    }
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
        row<UploadFileAction>(
            "index is the file input, drop zone or button that asks for a file; path may be a list or a folder",
            Effect::Changes,
            {.tool_summary = "Uploads an offered, downloaded or written file:", .targeting = Targeting::Element}),
        row<ClearFilesAction>("", Effect::Changes, {.audience = Audience::Programs, .targeting = Targeting::Element}),
        row<DownloadMediaAction>("", Effect::Changes,
                                 {.audience = Audience::Programs, .targeting = Targeting::Element})};
}

}  // namespace browser_agent
