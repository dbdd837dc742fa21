#include "cdp/network/pdf_responses.h"

#include <string>

#include "base/text.h"

namespace browser_agent {

Json document_responses() {
    return {{"resourceType", "Document"}, {"requestStage", "Response"}};
}

bool download_if_pdf(Connection& connection, const BrowserEvent& paused) {
    const int status = integer_at(paused.params, "responseStatusCode");
    if (status / 100 != 2) return false;
    bool is_pdf = false;
    std::string disposition;
    Json headers = Json::array();
    for (const Json& header : member(paused.params, "responseHeaders")) {
        const std::string name = ascii_lower(text_at(header, "name"));
        const std::string value = text_at(header, "value");
        is_pdf = is_pdf || (name == "content-type" && ascii_lower(value).starts_with("application/pdf"));
        if (name == "content-disposition") {
            disposition = value;
        } else {
            headers.push_back(header);
        }
    }
    if (!is_pdf || ascii_lower(disposition).starts_with("attachment")) return false;
    // What follows "inline" names the file.
    if (ascii_lower(disposition).starts_with("inline")) disposition.erase(0, disposition.find(';'));
    headers.push_back({{"name", "Content-Disposition"}, {"value", "attachment; " + disposition}});
    connection.send(
        paused.session, "Fetch.continueResponse",
        {{"requestId", member(paused.params, "requestId")}, {"responseCode", status}, {"responseHeaders", headers}});
    return true;
}

}  // namespace browser_agent
