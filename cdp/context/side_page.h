// A page of our own beside a context's tabs. It has their cookies, runs no script, and is never shown to a model.
#pragma once

#include <string>

#include "cdp/context/parts.h"

namespace browser_agent {

class SidePage {
public:
    // Shows `html` as a page of `origin`, which gets no request for it. Returns when it has loaded, or has taken long.
    SidePage(ContextParts& context, const std::string& origin, std::string html, const Progress& progress);
    SidePage(const SidePage&) = delete;
    SidePage& operator=(const SidePage&) = delete;
    ~SidePage();

    // Throws Timeout if the page does not answer.
    Json call(std::string_view method, Json params, const Progress& progress) const;

private:
    void apply(const BrowserEvent& event);

    ContextParts& context_;
    std::string url_;
    std::string html_;
    AttachedPage page_;
    Cleanup closer_;
    // The connection's lock guards these three.
    bool is_supplied_ = false;
    bool is_loaded_ = false;
    bool has_crashed_ = false;
    Cleanup subscription_;
};

// For text and for the values of attributes.
[[nodiscard]] std::string html_escaped(std::string_view text);

}  // namespace browser_agent
