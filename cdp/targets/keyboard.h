// What a tab expects of shortcuts. The two differ when a user agent names another system than the browser's own.
#pragma once

namespace browser_agent {

struct Keyboard {
    bool is_mac_to_pages = false;    // Their scripts then listen for Command.
    bool is_mac_to_browser = false;  // Its fields then need editing commands.
};

}  // namespace browser_agent
