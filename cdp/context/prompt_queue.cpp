#include "cdp/context/prompt_queue.h"

#include <algorithm>
#include <array>

#include "base/net/url.h"
#include "base/os/native.h"
#include "base/text.h"

namespace browser_agent {
namespace {

// Of each kind, since a page can ask without end.
constexpr std::size_t most_pending = 5;

constexpr std::array<std::string_view, 7> own_schemes{"about", "blob",       "data",       "devtools",
                                                      "file",  "filesystem", "view-source"};

bool is_for_application(const std::string& url) {
    const std::string scheme = scheme_of(url);
    return !is_web_scheme(scheme) && !scheme.empty() && !scheme.starts_with("chrome") &&
           std::ranges::count(own_schemes, scheme) == 0;
}

notice::BrowserPrompt::Answer answer_named(std::string_view name) {
    using enum notice::BrowserPrompt::Answer;
    if (name == "granted") return Granted;
    return name == "left" ? LeftToPerson : Refused;
}

}  // namespace

void PromptQueue::apply(const BrowserEvent& event) {
    const Json& params = event.params;
    if (event.method == "Browser.downloadWillBegin") arriving_pdfs_.erase(text_at(params, "frameId"));
    const bool is_document = event.method.starts_with("Network.") && text_at(params, "type") == "Document";
    if (!is_document && event.method != "Console.messageAdded" && event.method != "Page.frameNavigated") return;
    const auto tab = tabs_.tab_of_session(event.session);
    if (!tab) return;
    if (event.method == "Console.messageAdded") {
        const std::string text = text_at(member(params, "message"), "text");
        const std::string& token = tabs_.prompt_watch().token;
        if (text.starts_with(token)) note_report(tab, parse_json(text.substr(token.size())).value_or(nullptr));
    } else if (event.method == "Page.frameNavigated") {
        note_document(tab, text_at(member(params, "frame"), "id"));
    } else if (event.method == "Network.requestWillBeSent") {
        note_request(*tab, params);
    } else if (const Json& response = member(params, "response"); text_at(response, "mimeType") == "application/pdf") {
        arriving_pdfs_[text_at(params, "frameId")] = text_at(response, "url");
    }
}

void PromptQueue::note_report(const std::shared_ptr<Page>& tab, Json report) {
    const std::string kind = text_at(report, "kind");
    if (kind == "prompt") {
        tabs_.notices.add(notice::BrowserPrompt{text_at(report, "subject"), answer_named(text_at(report, "answer"))});
    } else if (kind == "copy") {
        if (pending_.copies.size() == most_pending) pending_.copies.erase(pending_.copies.begin());
        pending_.copies.push_back({.text = text_at(report, "text"), .was_held_back = flag_at(report, "wasHeldBack")});
    } else if (kind == "clipboard") {
        pending_.has_clipboard_changed = true;
    } else if (kind == "pdf") {
        note_pdf(tab, text_at(report, "url"));
    } else if (kind == "print") {
        note_printout(std::move(report));
    }
}

// A page that prints while it loads sends itself again when it has loaded.
void PromptQueue::note_printout(Json printout) {
    std::erase_if(pending_.printouts, [&](const Json& each) { return member(each, "id") == member(printout, "id"); });
    if (pending_.printouts.size() < most_pending) {
        pending_.printouts.push_back(std::move(printout));
    } else {
        tabs_.notices.add(notice::Printout{.failure = "It printed too often."});
    }
}

void PromptQueue::note_request(const Page& tab, const Json& request) {
    const std::string frame_id = text_at(request, "frameId");
    const std::string url = text_at(member(request, "request"), "url");
    // The browser may load a page of its own in a PDF's place.
    if (!url.starts_with("data:text/html")) arriving_pdfs_.erase(frame_id);
    if (!is_for_application(url)) return;
    const bool is_persons = tabs_.prompt_watch().is_persons;
    // A Mac has no way to refuse it.
    const bool is_left_to_person = is_persons || this_system() == OperatingSystem::MacOs;
    tabs_.notices.add(notice::AppLink{filtered(filter_, without_password(url)), is_left_to_person});
    if (!is_persons) tabs_.close_if_blank(tab, frame_id);
}

void PromptQueue::note_document(const std::shared_ptr<Page>& tab, const std::string& frame_id) {
    if (const auto arrived = arriving_pdfs_.extract(frame_id)) note_pdf(tab, arrived.mapped());
}

void PromptQueue::note_pdf(const std::shared_ptr<Page>& tab, const std::string& url) {
    // A person's browser shows PDFs as they have set it to, and a download would land in their folder.
    if (tabs_.prompt_watch().is_persons || pending_.pdfs.size() == most_pending) return;
    if (known_pdfs_.insert(std::hash<std::string>()(url)).second) pending_.pdfs.push_back({tab, url});
}

}  // namespace browser_agent
