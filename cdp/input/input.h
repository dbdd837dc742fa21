// The mouse and the keyboard. The page gets trusted events, as from a person.
#pragma once

#include <string>
#include <vector>

#include "base/json.h"
#include "cdp/geometry.h"
#include "cdp/input/input_style.h"
#include "cdp/input/keys.h"
#include "cdp/page.h"

namespace browser_agent {

class Reply;

struct Click {
    std::string button = "left";
    int count = 1;
    Chord modifiers;
};

// Pages tell a drag from a click by the moves in between, and some need several over the target.
enum class Motion : std::uint8_t { Glide, Jump };

// Each call returns when the page has handled the input, or has opened a dialog or gone away because of it.
class Input {
public:
    Input(std::shared_ptr<Page> tab, InputStyle& style, Progress progress);
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;
    // Lets go of the buttons and keys that an interruption or a failure left down.
    ~Input();

    [[nodiscard]] ViewPoint pointer();
    // The way that its style would take, for a caller that must avoid parts of it.
    [[nodiscard]] std::vector<ViewPoint> path_to(ViewPoint point);
    void follow(const std::vector<ViewPoint>& path);
    void move(ViewPoint point) { follow(path_to(point)); }
    void click(ViewPoint point, const Click& click);
    // The three parts of a drag, whether the page follows the pointer or uses HTML drag and drop.
    void hold(ViewPoint point, const Chord& modifiers = {});
    // In place of hold, for files that are dragged in from outside the browser.
    void bring_files(ViewPoint point, const std::vector<std::string>& paths);
    void carry(ViewPoint point, Motion motion);
    void release();
    void wheel(ViewPoint point, std::string_view direction, double distance);

    // Longer text is inserted at once, as if pasted, but for its end.
    static constexpr std::size_t most_keystrokes = 500;

    void press(const Chord& chord);
    // With real key events where a key exists for the character. None does for a line break.
    void type(std::string_view text);
    // At once and without keys, as an input method does.
    void insert(std::string_view text);

private:
    void travel(const std::vector<ViewPoint>& path);
    void press_button(ViewPoint point, const std::string& button, int count);
    void release_button(ViewPoint point, int count);
    void release_keys();
    void rest(Pause moment);
    void send_mouse(std::string_view type, ViewPoint point, Json more = Json::object());
    void send_key(const Key& key, bool down);
    void send_chord(const Chord& chord);
    void send_drag(std::string_view type);
    void carry_to(ViewPoint point);
    void finish();

    std::shared_ptr<Page> tab_;
    InputStyle& style_;
    Progress progress_;
    int held_modifiers_ = 0;
    Chord held_keys_;
    std::string held_button_;
    ViewPoint carried_to_;
    Json dragged_data_;  // Null unless the page began an HTML drag.
    std::vector<Reply> unanswered_;
};

}  // namespace browser_agent
