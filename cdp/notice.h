// Things that happened in the browser and that the model should hear of, as facts. Their texts are filtered.
#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "base/error.h"

namespace browser_agent {
namespace notice {

// An alert, which was accepted, or the browser's own message about a field of a form.
struct Message {
    enum class Kind : std::uint8_t { Alert, InvalidForm };

    Kind kind = Kind::Alert;
    std::string text;
    bool operator==(const Message&) const = default;
};

struct Tab {
    // Refused: it was closed at once, and `number` tabs are open. Flooded: it opened others without end.
    enum class Event : std::uint8_t { Opened, Closed, Refused, Flooded, Lost };

    Event event = Event::Opened;
    int number = 0;
    std::string reason;  // Why it was lost.
    bool operator==(const Tab&) const = default;
};

struct RefusedLoad {
    Code code = Code::DomainBlocked;
    bool is_of_frame = false;
    std::string url;
    std::string reason;  // Can follow "which".
    bool operator==(const RefusedLoad&) const = default;
};

struct Download {
    enum class State : std::uint8_t { Saved, OnAnotherMachine, Running, Stopped, Failed };

    State state = State::Saved;
    std::string name;
    double bytes = 0;
    std::string reason;
    bool operator==(const Download&) const = default;
};

// The page asked for something that the browser would ask a person about.
struct BrowserPrompt {
    enum class Answer : std::uint8_t { Granted, Refused, LeftToPerson };

    std::string subject;  // A permission's standard name, or a word of ours such as "passkey".
    Answer answer = Answer::Refused;
    bool operator==(const BrowserPrompt&) const = default;
};

// An address that is for another application, such as mailto:.
struct AppLink {
    std::string url;
    bool is_left_to_person = false;
    bool operator==(const AppLink&) const = default;
};

struct Printout {
    std::string file;  // Empty if it failed.
    std::string failure;
    bool operator==(const Printout&) const = default;
};

struct Copy {
    std::string text;            // Empty if it is no text, is not known, or is private.
    bool is_private = false;     // It holds what a password, code or card field does.
    bool was_held_back = false;  // From a person's clipboard.
    bool operator==(const Copy&) const = default;
};

// A PDF that the page shows, and that could not be saved.
struct UnsavedPdf {
    std::string url;
    bool operator==(const UnsavedPdf&) const = default;
};

// A script's file picker was cancelled. The next one in that page will work.
struct CancelledPicker {
    bool operator==(const CancelledPicker&) const = default;
};

// A document logs too much. What it prints or copies is reported through its console, and so goes unseen.
struct MutedConsole {
    bool operator==(const MutedConsole&) const = default;
};

// Further notices were dropped.
struct More {
    bool operator==(const More&) const = default;
};

}  // namespace notice

using Notice = std::variant<notice::Message, notice::Tab, notice::RefusedLoad, notice::Download, notice::BrowserPrompt,
                            notice::AppLink, notice::Printout, notice::Copy, notice::UnsavedPdf,
                            notice::CancelledPicker, notice::MutedConsole, notice::More>;

}  // namespace browser_agent
