#include "agent/dispatch/notice_text.h"

#include <algorithm>
#include <array>

#include "base/json.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t longest_told_text = 1000;
constexpr std::size_t longest_told_address = 300;

struct NoticeSubject {
    std::string_view name;
    std::string_view asked;   // Follows "The page asked".
    std::string_view advice;  // For a refusal.
};

constexpr std::array<NoticeSubject, 19> subjects{{
    {"passkey", "for a passkey", " Look for another way to sign in, such as a password."},
    {"new-passkey", "to create a passkey", " None can be made here."},
    {"identity", "to sign in with an account that the browser knows", " Look for another way to sign in."},
    {"payment", "to pay with the browser's wallet", " Look for another way to pay."},
    {"geolocation", "for permission to know the location", ""},
    {"notifications", "for permission to show notifications", ""},
    {"camera", "for permission to use the camera", ""},
    {"microphone", "for permission to use the microphone", ""},
    {"display-capture", "for permission to share the screen", ""},
    {"clipboard-read", "for permission to read the clipboard", ""},
    {"midi", "for permission to use MIDI devices", ""},
    {"usb", "for permission to use a USB device", ""},
    {"hid", "for permission to use a HID device", ""},
    {"serial", "for permission to use a serial port", ""},
    {"bluetooth", "for permission to use a Bluetooth device", ""},
    {"local-fonts", "for permission to list this machine's fonts", ""},
    {"window-management", "for permission to place windows on all screens", ""},
    {"idle-detection", "for permission to know when the user is idle", ""},
    {"protocol-handler", "for permission to open a kind of link", ""},
}};

std::string text_of(const notice::Message& message) {
    const bool is_alert = message.kind == notice::Message::Kind::Alert;
    return (is_alert ? "The page showed an alert, now closed: " : "The browser refused the form: ") +
           in_quotes(shorten(message.text, longest_told_text));
}

std::string text_of(const notice::Tab& tab) {
    using enum notice::Tab::Event;
    switch (tab.event) {
        case Opened: return fmt::format("Tab {} opened.", tab.number);
        case Closed: return fmt::format("Tab {} closed.", tab.number);
        case Refused: return fmt::format("A new tab was closed, as {} are open.", tab.number);
        case Lost: return fmt::format("Tab {} was lost: {}.", tab.number, tab.reason);
        case Flooded:
            return fmt::format("Tab {} opened tabs without end, so its page was ended and they were closed.",
                               tab.number);
    }
    return "";
}

std::string text_of(const notice::RefusedLoad& load) {
    return fmt::format("{}: {} was kept from loading {}, which {}.", code_name(load.code),
                       load.is_of_frame ? "a frame" : "the tab", in_quotes(shorten(load.url, 120)), load.reason);
}

std::string text_of(const notice::Download& download) {
    using enum notice::Download::State;
    const std::string name = in_quotes(download.name);
    switch (download.state) {
        case Saved: return fmt::format("Downloaded {} ({:.0f} bytes).", name, download.bytes);
        case OnAnotherMachine: return fmt::format("Downloaded {}, which stays on the browser's machine.", name);
        case Running: return "A download is still running. Wait for it before done.";
        case Stopped: return fmt::format("The download of {} was stopped: {}.", name, download.reason);
        case Failed:
            return fmt::format("The download of {} failed{}{}.", name, download.reason.empty() ? "" : ": ",
                               download.reason);
    }
    return "";
}

std::string text_of(const notice::BrowserPrompt& prompt) {
    using enum notice::BrowserPrompt::Answer;
    const auto* const known = std::ranges::find(subjects, prompt.subject, &NoticeSubject::name);
    const NoticeSubject subject = known == subjects.end() ? NoticeSubject{"", "for a permission", ""} : *known;
    switch (prompt.answer) {
        case Granted: return fmt::format("The page asked {}, and it was granted.", subject.asked);
        case Refused: return fmt::format("The page asked {}, and it was refused.{}", subject.asked, subject.advice);
        case LeftToPerson: return fmt::format("The page asked {}, which only the person can answer.", subject.asked);
    }
    return "";
}

std::string text_of(const notice::AppLink& link) {
    return fmt::format("The page asked to open {} in another application, {}.",
                       in_quotes(shorten(link.url, longest_told_address)),
                       link.is_left_to_person ? "which only the person can allow" : "and it was refused");
}

std::string text_of(const notice::Printout& printout) {
    if (printout.file.empty()) return "The page asked to print, and no PDF could be made. " + printout.failure;
    return fmt::format("The page asked to print, and was saved as the PDF {}.", in_quotes(printout.file));
}

std::string text_of(const notice::Copy& copy) {
    std::string what = copy.text.empty() ? "something" : in_quotes(shorten(copy.text, longest_told_text));
    if (copy.is_private) what = "a private value, which is not shown,";
    if (!copy.was_held_back) return fmt::format("The page copied {} to the clipboard.", what);
    return fmt::format("The page asked to copy {} to the person's clipboard, which was left as it was.", what);
}

std::string text_of(const notice::UnsavedPdf& pdf) {
    return fmt::format("The page shows a PDF that was not saved: {}.",
                       in_quotes(shorten(pdf.url, longest_told_address)));
}

std::string text_of(const notice::MutedConsole& /*console*/) {
    return "The page floods its console. Until the next page, what it logs, prints or copies is not followed.";
}

std::string text_of(const notice::CancelledPicker& /*picker*/) {
    return "The page opened a file picker, which was cancelled. It will work if it is opened again.";
}

std::string text_of(const notice::More& /*more*/) {
    return "More of the kind followed.";
}

}  // namespace

std::string notice_text(const Notice& facts) {
    return std::visit([](const auto& each) { return text_of(each); }, facts);
}

}  // namespace browser_agent
