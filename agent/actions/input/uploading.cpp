#include "agent/actions/input/uploading.h"

#include <algorithm>

#include "agent/actions/input/aim.h"
#include "base/json/strict_json.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr Duration chooser_timeout = 1s;
constexpr Duration listing_timeout = 5s;

std::vector<std::string> as_texts(const std::vector<std::filesystem::path>& paths) {
    return {paths.begin(), paths.end()};
}

// The browser lists a folder in its own time. Null if it never tells the input.
Json arrived_files(const World& world, const Progress& progress) {
    Json arrived;
    for (const auto start = Clock::now(); arrived.is_null() && elapsed_since(start) < listing_timeout;)
        arrived = world.call("arrivedFiles", {}, progress);
    return arrived;
}

// The browser takes any path, and the page would find out only when it sends the file. So an input of our own tries.
void require_readable(const World& world, const Upload& upload, const Progress& progress) {
    const Node trial = world.call_for_nodes("trialInput", {upload.is_one_folder()}, progress).at(0);
    world.tab()->give_files({world.frame(), trial.id}, as_texts(upload.is_one_folder() ? upload.named : upload.files),
                            progress);
    const Json readable = arrived_files(world, progress);
    if (member(readable, "count") == upload.files.size() && member(readable, "bytes") == upload.bytes) return;
    throw Error(Code::NotActionable,
                "The browser cannot read {}, so nothing was uploaded. One from a snap or a flatpak sees only some "
                "folders, and not /tmp. The files have to be offered from a folder that it sees, such as ~/Downloads.",
                upload.named.size() == 1 ? in_quotes(upload.named.front().string()) : "all of these files");
}

void fill_input(ActionScope& scope, const FileInput& input, const Target& target, const Upload& upload) {
    const World world = page_world(scope.tab(), input.frame, scope.progress);
    const Json kind = world.call_with_node("watchFileInput", input.node, scope.progress);
    const bool takes_folder = required_member<bool>(kind, "takesFolder");
    if (takes_folder && !upload.is_one_folder())
        throw Error(Code::InvalidAction, "{} takes one folder, and no files.", target.summary);
    if (!takes_folder && upload.files.size() > 1 && !required_member<bool>(kind, "takesSeveral"))
        throw Error(Code::InvalidAction, "{} takes one file, and these are {}.", target.summary, upload.files.size());
    scope.commit_change();
    scope.tab()->give_files(input, as_texts(takes_folder ? upload.named : upload.files), scope.progress);
    try {
        if (takes_folder && arrived_files(world, scope.progress).is_null())
            throw Error(Code::OutcomeUnknown, "{} was given the folder, but has not listed its files.", target.summary);
    } catch (const Error& error) {
        if (error.code() != Code::PageChanged) throw;  // The page has answered them with a dialog, or by leaving.
    }
}

// Nothing if the page did not take them.
std::optional<UploadRoute> drop_on(ActionScope& scope, const Target& target, const Upload& upload) {
    const World& world = target.element.value().world;
    const ViewPoint point = aim_at(scope, target, IfDisabled::Refuse, Purpose::Drop);
    world.call("watchDrop", {}, scope.progress);
    const Cleanup at_end = on_release([&] { world.start("endDrop"); });
    Input input = scope.input();
    input.bring_files(point, as_texts(upload.named));
    // Many pages put up the real zone once a drag has come in.
    let_pointer_land(world, 500ms, scope.progress);
    for (int move = 0; move < 2; ++move) input.carry(point, Motion::Jump);
    if (world.call("acceptsDrop", {}, scope.progress) != true) return std::nullopt;
    input.release();
    try {
        const Json taker = world.call("awaitDrop", {}, scope.progress);
        if (taker == "ignored") return std::nullopt;
        return taker == "zone" ? UploadRoute::Dropped : UploadRoute::DroppedOnPage;
    } catch (const Error& error) {
        if (error.code() != Code::PageChanged) throw;
        return UploadRoute::Dropped;
    }
}

}  // namespace

UploadRoute deliver_files(ActionScope& scope, const Target& target, const Upload& upload) {
    const Element& element = target.element.value();
    require_readable(element.world, upload, scope.progress);
    if (const auto own = element.world.call_for_nodes("fileInputs", {element.handle}, scope.progress); !own.empty()) {
        fill_input(scope, {element.world.frame(), own.front().id}, target, upload);
        return UploadRoute::Chosen;
    }
    click_on(scope, target);
    scope.settle();
    auto input = scope.tab()->opened_file_chooser(scope.progress.within(chooser_timeout));
    if (!input && click_again_for_picker(scope, target))
        input = scope.tab()->opened_file_chooser(scope.progress.within(chooser_timeout));
    if (input) {
        fill_input(scope, *input, target, upload);
        return UploadRoute::Chosen;
    }
    const bool is_still_there = element.try_call("afterClick", {}, scope.progress).has_value();
    if (const auto dropped = is_still_there ? drop_on(scope, target, upload) : std::nullopt) return *dropped;
    throw Error(Code::NotActionable, "{} was clicked, but asked for no file, and takes no dropped ones.",
                target.summary);
}

bool click_again_for_picker(ActionScope& scope, const Target& target, const Click& click) {
    const auto tab = scope.tab();
    if (std::ranges::any_of(tab->requests_since(scope.outcome.began), &PageRequest::may_write)) return false;
    if (!tab->can_answer() || !tab->replace_cancelled_picker(scope.progress)) return false;
    click_on(scope, target, click);
    scope.settle();
    return true;
}

}  // namespace browser_agent
