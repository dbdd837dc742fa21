#include "cdp/input/input.h"

#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "cdp/input/mac_keys.h"
#include "cdp/targets/page_target.h"

namespace browser_agent {
namespace {

constexpr int shift_bit = 8;
constexpr int moves_in_a_glide = 8;

int button_mask(std::string_view button) {
    if (button == "right") return 2;
    return button == "middle" ? 4 : 1;
}

Keyboard keyboard_in(Page& tab) {
    return tab.target().with_state([](const TargetState& state) { return state.keyboard; });
}

Chord spelled_for(Page& tab, const Chord& chord) {
    return keyboard_in(tab).is_mac_to_pages ? on_mac(chord) : chord;
}

}  // namespace

Input::Input(std::shared_ptr<Page> tab, InputStyle& style, Progress progress)
    : tab_(std::move(tab)), style_(style), progress_(std::move(progress)) {}

Input::~Input() {
    if (!dragged_data_.is_null()) {
        send_drag("dragCancel");
    } else if (!held_button_.empty()) {
        // Outside the page, so that it neither clicks what was pressed nor drops anything.
        tab_->target().send(
            "Input.dispatchMouseEvent",
            {{"type", "mouseReleased"}, {"x", -1}, {"y", -1}, {"button", held_button_}, {"clickCount", 1}});
    }
    release_keys();
}

ViewPoint Input::pointer() {
    const ViewPoint first_place = style_.resting_place(tab_->viewport());
    return tab_->target().with_state([&](TargetState& state) {
        if (!state.pointer) state.pointer = {first_place};
        return state.pointer->at;
    });
}

std::vector<ViewPoint> Input::path_to(ViewPoint point) {
    return style_.path(pointer(), point, tab_->viewport());
}

void Input::follow(const std::vector<ViewPoint>& path) {
    travel(path);
    finish();
}

void Input::click(ViewPoint point, const Click& click) {
    for (const Key& key : spelled_for(*tab_, click.modifiers)) send_key(key, true);
    travel(path_to(point));
    for (int count = 1; count <= click.count; ++count) {
        press_button(point, click.button, count);
        release_button(point, count);
    }
    if (!click.modifiers.empty()) finish();  // Keys take a shorter way to the page than the mouse does.
    release_keys();
    finish();
}

void Input::hold(ViewPoint point, const Chord& modifiers) {
    for (const Key& key : spelled_for(*tab_, modifiers)) send_key(key, true);
    tab_->target().with_state([](TargetState& state) { state.drag.reset(); });
    carried_to_ = point;
    travel(path_to(point));
    press_button(point, "left", 1);
    finish();
}

void Input::bring_files(ViewPoint point, const std::vector<std::string>& paths) {
    constexpr int copy_link_or_move = 1 | 2 | 16;
    carried_to_ = point;
    dragged_data_ = {{"items", Json::array()}, {"files", paths}, {"dragOperationsMask", copy_link_or_move}};
    send_drag("dragEnter");
    carry_to(point);
}

void Input::carry(ViewPoint point, Motion motion) {
    const ViewPoint from = carried_to_;
    // Straight even in the human style, since a drag may draw or slide along its way.
    const int moves = motion == Motion::Glide ? moves_in_a_glide * (style_.travels() ? 3 : 1) : 1;
    for (int move = 1; move <= moves; ++move) {
        const double share = static_cast<double>(move) / moves;
        carry_to({std::lerp(from.x, point.x, share), std::lerp(from.y, point.y, share)});
        rest(Pause::BetweenMoves);
    }
}

void Input::carry_to(ViewPoint point) {
    carried_to_ = point;
    if (dragged_data_.is_null()) {
        send_mouse("mouseMoved", point, {{"button", "left"}, {"buttons", 1}, {"force", 0.5}});
        finish();  // Moves that queue up are merged into one.
        dragged_data_ =
            tab_->target().with_state([](const TargetState& state) { return state.drag.value_or(nullptr); });
        if (dragged_data_.is_null()) return;
        send_drag("dragEnter");
        finish();
    }
    send_drag("dragOver");
    finish();
}

void Input::release() {
    // Once more, for pages that act on the move after the one that entered the target.
    carry_to(carried_to_);
    if (dragged_data_.is_null()) {
        release_button(carried_to_, 1);
    } else {
        send_drag("drop");
        dragged_data_ = nullptr;
        held_button_.clear();
    }
    finish();
    release_keys();
    finish();
}

void Input::wheel(ViewPoint point, std::string_view direction, double distance) {
    travel(path_to(point));
    const double across = direction == "left" ? -distance : direction == "right" ? distance : 0;
    const double down = direction == "up" ? -distance : direction == "down" ? distance : 0;
    for (const double share : style_.notches(distance)) {
        send_mouse("mouseWheel", point, {{"deltaX", across * share}, {"deltaY", down * share}});
        rest(Pause::AfterNotch);
    }
    finish();
}

void Input::press(const Chord& chord) {
    send_chord(chord);
    finish();
}

void Input::insert(std::string_view text) {
    unanswered_.push_back(tab_->target().send("Input.insertText", {{"text", text}}));
    finish();
}

void Input::type(std::string_view text) {
    if (text.size() > most_keystrokes) {
        const auto most = prefix_of(text, text.size() - 1);
        insert(most);
        text.remove_prefix(most.size());
    }
    std::string keyless;  // Kept together, as an emoji can be several characters.
    for (const auto character : characters(text)) {
        const auto key = key_for_character(character);
        if (!key) {
            keyless += character;
            continue;
        }
        if (!keyless.empty()) insert(std::exchange(keyless, {}));
        send_chord({*key});
    }
    if (!keyless.empty()) insert(keyless);
    finish();
}

void Input::travel(const std::vector<ViewPoint>& path) {
    for (const ViewPoint point : path) {
        send_mouse("mouseMoved", point);
        rest(Pause::BetweenMoves);
    }
}

void Input::press_button(ViewPoint point, const std::string& button, int count) {
    rest(Pause::BeforePress);
    send_mouse("mousePressed", point,
               {{"button", button}, {"buttons", button_mask(button)}, {"clickCount", count}, {"force", 0.5}});
    held_button_ = button;
    rest(Pause::ButtonHeld);
}

void Input::release_button(ViewPoint point, int count) {
    send_mouse("mouseReleased", point, {{"button", std::exchange(held_button_, {})}, {"clickCount", count}});
}

void Input::release_keys() {
    while (!held_keys_.empty()) {
        send_key(held_keys_.back(), false);
        held_keys_.pop_back();
    }
}

// Without a pause, events stay pipelined.
void Input::rest(Pause moment) {
    const Duration pause = style_.pause_for(moment);
    if (pause == 0ms) return;
    const auto start = Clock::now();
    finish();
    try {
        progress_.pause(pause - elapsed_since(start));
    } catch (const Error& error) {
        throw error.with(Committed::Unknown);
    }
}

void Input::send_mouse(std::string_view type, ViewPoint point, Json more) {
    tab_->target().with_state([&](TargetState& state) {
        state.pointer = {point, (state.pointer ? state.pointer->presses : 0) + (type == "mousePressed" ? 1 : 0)};
    });
    more.update({{"type", type}, {"x", point.x}, {"y", point.y}, {"modifiers", held_modifiers_}});
    unanswered_.push_back(tab_->target().send("Input.dispatchMouseEvent", std::move(more)));
}

void Input::send_drag(std::string_view type) {
    unanswered_.push_back(tab_->target().send("Input.dispatchDragEvent", {{"type", type},
                                                                          {"x", carried_to_.x},
                                                                          {"y", carried_to_.y},
                                                                          {"data", dragged_data_},
                                                                          {"modifiers", held_modifiers_}}));
}

void Input::send_key(const Key& key, bool down) {
    if (down) held_keys_.push_back(key);
    held_modifiers_ = down ? held_modifiers_ | key.modifier_bit() : held_modifiers_ & ~key.modifier_bit();
    Json event{{"type", down ? "rawKeyDown" : "keyUp"},
               {"key", key.name},
               {"code", key.code},
               {"windowsVirtualKeyCode", key.key_code},
               {"modifiers", held_modifiers_ | (key.shifted ? shift_bit : 0)}};
    const bool is_shortcut = (held_modifiers_ & ~shift_bit) != 0;
    if (down && !key.text.empty() && !is_shortcut) event.update({{"type", "keyDown"}, {"text", key.text}});
    if (const std::string command = down ? editing_command(held_keys_) : ""; !command.empty()) {
        const Keyboard keyboard = keyboard_in(*tab_);
        if (keyboard.is_mac_to_browser || keyboard.is_mac_to_pages) event["commands"] = Json::array({command});
    }
    unanswered_.push_back(tab_->target().send("Input.dispatchKeyEvent", std::move(event)));
}

void Input::send_chord(const Chord& chord) {
    for (const Key& key : spelled_for(*tab_, chord)) send_key(key, true);
    rest(Pause::KeyHeld);
    release_keys();
    rest(Pause::AfterKey);
}

void Input::finish() {
    try {
        for (const Reply& reply : std::exchange(unanswered_, {})) tab_->target().await(reply, progress_);
    } catch (const Error& error) {
        if (error.code() != Code::PageChanged) throw error.with(Committed::Unknown);
    }
}

}  // namespace browser_agent
