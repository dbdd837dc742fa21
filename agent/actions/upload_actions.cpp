#include "agent/actions/upload_actions.h"

#include "agent/actions/aim.h"
#include "agent/actions/table.h"
#include "agent/actions/uploads.h"
#include "base/text.h"
#include "cdp/page.h"

namespace browser_agent {
namespace {

constexpr Duration chooser_patience = 1s;

FileInput file_input_behind(ActionScope& scope, const Target& target) {
    const Element& element = target.element.value();
    for (const Node& node : element.world.call_for_nodes("fileInputs", {element.handle}, scope.progress)) {
        return {element.world.frame(), node.id};
    }
    click_on(scope, target);
    scope.settle();
    if (auto input = scope.tab()->opened_file_chooser(scope.progress.within(chooser_patience))) return *input;
    throw Error(Code::NotActionable, "{} was clicked, but asked for no file.", target.summary);
}

std::string upload_file(ActionScope& scope, const Json& fields) {
    return upload_files(scope, fields, {text_at(fields, "path")});
}

std::string_view no_uploads(const Resources& resources) {
    return resources.options.uploads.empty() ? "no files were offered (the uploads option)" : "";
}

}  // namespace

std::string upload_files(ActionScope& scope, const Json& target_fields, const std::vector<std::string>& written) {
    std::vector<std::string> paths;
    std::vector<std::string> names;
    for (const std::string& each : written) {
        const auto path = resolve_upload(scope.resources.options.uploads, each);
        paths.push_back(path.string());
        names.push_back(in_quotes(path.filename().string()));
    }
    const Target target = find_target(scope, target_fields);
    const std::string earlier = text_at(target.facts, "files");
    const FileInput input = file_input_behind(scope, target);
    scope.begin_change();
    scope.outcome.sent_input = true;
    scope.tab()->give_files(input, paths, scope.progress);
    return fmt::format("Gave {} to {}{}.", join(names, ", "), target.summary,
                       earlier.empty() ? "" : ", in place of " + in_quotes(shorten(earlier, 200)));
}

std::vector<ActionSpec> upload_actions() {
    return {{"upload_file",
             "index is the file input, or the button that asks for a file",
             {{"index", FieldType::Integer, true}, {"path", FieldType::Text, true}},
             Effect::Changes,
             upload_file,
             no_uploads}};
}

}  // namespace browser_agent
