// These stand in for their actions, whose answer would come with a page that they do not change.
#include "agent/actions/handlers/documents.h"
#include "agent/server/tool_call.h"
#include "agent/server/tools.h"
#include "vision/observation/fence.h"

namespace browser_agent {
namespace {

ToolAnswer perform_file_action(ToolCall& call) {
    BrowserSession& browser = call.browser_or_new();
    const Outcome outcome =
        browser.dispatcher().perform({Action::read(call.fields, browser.resources())}, call.progress);
    if (outcome.error) throw Error(*outcome.error);
    std::string output = output_text(outcome);
    ToolAnswer answer;
    if (const auto* read = outcome.result_of<ReadFileAction>()) answer.data["parts"] = read->parts;
    if (const auto* written = outcome.result_of<WriteFileAction>()) {
        answer.data["path"] = written->path;
        output += "\nSaved " + in_quotes(written->path);
    }
    answer.text = fenced("results", escaped(output));
    answer.data["output"] = answer.text;
    if (outcome.picture) answer.pictures.push_back(*outcome.picture);
    return answer;
}

}  // namespace

std::vector<ToolSpec> file_tools() {
    Form writing = spec_named(WriteFileAction::name);
    writing.effect = Effect::ChangesBrowser;  // A client must not take it for one that only reads.
    return {{spec_named(ReadFileAction::name), "Reads, in parts,", perform_file_action, Scope::AnyConnection},
            {writing, "Writes text into the connection's folder,", perform_file_action, Scope::AnyConnection}};
}

}  // namespace browser_agent
