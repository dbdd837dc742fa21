#include "cdp/input/file_chooser.h"

namespace browser_agent {

std::optional<FileInput> opened_chooser(Tab& tab, const Progress& progress) {
    tab.connection().wait(progress, [&] { return tab.locked_state().file_chooser.has_value(); });
    const Json chooser = tab.with_state([](const TabState& state) { return state.file_chooser.value_or(nullptr); });
    if (!chooser.contains("backendNodeId")) return std::nullopt;
    return FileInput{text_at(chooser, "session"), integer_at(chooser, "backendNodeId")};
}

void give_files(Tab& tab, const FileInput& input, const std::vector<std::string>& paths, const Progress& progress) {
    const Json request{{"backendNodeId", input.backend_node_id}, {"files", paths}};
    tab.await(tab.connection().send(input.session, "DOM.setFileInputFiles", request), progress);
}

}  // namespace browser_agent
