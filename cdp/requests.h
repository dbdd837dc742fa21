// The requests of a page that bear on what it shows or stores. Polls, pictures and analytics are not among them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/progress.h"

namespace browser_agent {

struct PageRequest {
    enum class Kind : std::uint8_t { Document, Data, Code, SocketMessage };
    enum class State : std::uint8_t { Open, Answered, Failed, Cancelled };

    Kind kind = Kind::Data;
    State state = State::Open;
    std::string method;
    // Filtered, and without a password, query or fragment, where pages put tokens and what was typed.
    std::string url;
    int status = 0;       // Once the headers have come. From 400 on, the request has failed.
    std::string failure;  // The network's error, if there was one.
    Clock::time_point began;
    bool is_same_origin = false;
    bool is_also_polled = false;  // The page asks the same by itself, so it may have come with an action by chance.

    [[nodiscard]] bool may_write() const { return method != "GET" && method != "HEAD" && method != "OPTIONS"; }
    [[nodiscard]] bool is_accepted_write() const { return may_write() && state == State::Answered && !is_also_polled; }
};

enum class DocumentState : std::uint8_t { Whole, Loading, CutOff };

// What a page is still waiting for.
struct Traffic {
    std::vector<PageRequest> open;
    DocumentState document = DocumentState::Whole;
    bool is_listening = false;  // It polls, or has a socket or a stream, so news may come unasked.
};

}  // namespace browser_agent
