#include "cli/tab/wire.h"

#include "base/text.h"
#include "cli/invocation/command.h"

namespace browser_agent::tab {

Json message_for(const ToolAnswer& answer) {
    Json message{{"status", static_cast<int>(answer.error ? exit_status_for(answer.error->code()) : ExitStatus::Done)},
                 {"text", answer.text},
                 {"data", answer.structured()},
                 {"pictures", Json::array()}};
    if (answer.error) message["failure"] = fmt::format("{}: {}", code_name(answer.error->code()), answer.error->what());
    for (const Picture& picture : answer.pictures) {
        message["pictures"].push_back({{"extension", picture.format == PictureFormat::Png ? ".png" : ".jpg"},
                                       {"data", to_base64(picture.bytes)}});
    }
    return message;
}

}  // namespace browser_agent::tab
