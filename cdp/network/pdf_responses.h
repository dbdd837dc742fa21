// Has PDFs downloaded in the whole browser, which would show one in its viewer, or in a frame only offer to open it.
#pragma once

#include "cdp/protocol/connection.h"

namespace browser_agent {

// The pattern for Fetch.enable that pauses the responses which may be one.
[[nodiscard]] Json document_responses();

// Whether a Fetch.requestPaused event was a PDF's response, which is then sent on as an attachment.
[[nodiscard]] bool download_if_pdf(Connection& connection, const BrowserEvent& paused);

}  // namespace browser_agent
