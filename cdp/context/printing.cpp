#include "cdp/context/printing.h"

#include <algorithm>

#include "base/text.h"
#include "cdp/context/side_page.h"

namespace browser_agent {
namespace {

// The parts are markup and text in turn. The texts are filtered together, since tags can part a secret.
std::string html_of(const Json& printout, const std::vector<std::string>& private_values, const TextFilter& filter) {
    auto parts = member(printout, "parts").get<std::vector<std::string>>();
    std::vector<std::string*> texts;
    for (std::size_t at = 1; at < parts.size(); at += 2) {
        if (std::ranges::count(private_values, parts[at]) > 0) parts[at].clear();
        texts.push_back(&parts[at]);
    }
    if (filter) filter(texts);
    for (std::string* text : texts) *text = html_escaped(*text);
    return join(parts, "");
}

}  // namespace

std::string pdf_of_printout(ContextParts& context, const Json& printout, const std::vector<std::string>& private_values,
                            const Progress& progress) {
    const SidePage page(context, text_at(printout, "origin"), html_of(printout, private_values, context.filter),
                        progress);
    return pdf_in(page.call("Page.printToPDF", print_settings(), progress));
}

Json print_settings() {
    return {{"printBackground", true}, {"preferCSSPageSize", true}};
}

std::string pdf_in(const Json& answer) {
    auto bytes = from_base64(text_at(answer, "data"));
    if (!bytes || bytes->empty()) throw Error(Code::OutcomeUnknown, "The browser gave an empty PDF.");
    return std::move(*bytes);
}

std::filesystem::path keep_pdf(ContextParts& context, const std::string& title, std::string_view pdf) {
    std::string name(trim(filtered(context.filter, title)));
    if (name.empty()) name = "page";
    if (!ascii_lower(name).ends_with(".pdf")) name += ".pdf";
    return context.connection.locked([&] { return context.downloads.add(name, pdf); });
}

}  // namespace browser_agent
