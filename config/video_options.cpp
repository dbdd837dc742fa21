#include "config/video_options.h"

#include <string>

#include "base/error.h"
#include "base/text.h"
#include "config/option_values.h"

namespace browser_agent {
namespace {

using namespace option_values;

constexpr const char* default_folder = "./browser-videos";

// A switch, a folder, or {"dir": folder}. Empty for no video.
std::string read_video_folder(const Json& value) {
    if (value.is_structured() || (value.is_string() && trim(read_text(value)).starts_with('{'))) {
        const Json settings = read_document(value);
        require_keys_among(settings, {"dir"});
        const std::string folder = settings.contains("dir") ? read_text(settings["dir"]) : default_folder;
        if (trim(folder).empty()) throw Error(Code::BadInput, "has an empty \"dir\". Name a folder, or leave it out.");
        return folder;
    }
    try {
        return read_switch(value) ? default_folder : "";
    } catch (const Error&) {
        if (!value.is_string()) throw;
        return read_text(value);
    }
}

OptionValue video_switch(bool VideoSettings::* member) {
    return {FlagForm::Switch, "", "false",
            [member](Options& options, const Json& value) { options.video.*member = read_switch(value); }};
}

}  // namespace

OptionGroup video_options() {
    const auto record = [](Options& options, const Json& value) { options.video.folder = read_video_folder(value); };
    return {"Video",
            {{"recordVideo",
              {FlagForm::Switch, "", "false", record},
              "Film the run as WebM, into ./browser-videos. `--record-video=FOLDER` or `{\"dir\": FOLDER}` names "
              "another folder."},
             {"cutModelWaits", video_switch(&VideoSettings::skips_model_waits),
              "In the video, shorten each wait for the model to 1.2 seconds."},
             {"plainVideo", video_switch(&VideoSettings::plain),
              "Film the page alone and in real time: no pointer, ripples, captions or cuts."}}};
}

}  // namespace browser_agent
