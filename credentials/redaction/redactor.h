// Takes secrets out of text, leaving their {{name}}.
//
// A value is found plain, with URL, JavaScript or HTML escapes in any mix, inside base64, with its quotes doubled, in
// any letter case, and with white space or invisible characters added or taken out. One of under four characters would
// then be found everywhere, so it counts only as a whole token, written plainly. Redacting twice changes nothing more.
#pragma once

#include <shared_mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.h"
#include "credentials/redaction/loose_matcher.h"
#include "credentials/redaction/placeholder.h"

namespace browser_agent {

// Every member may be called from any thread.
class Redactor {
public:
    // A name may have many values.
    void add(std::string_view name, std::string_view value);

    [[nodiscard]] bool empty() const;

    [[nodiscard]] std::string redact(std::string_view text) const;

    // Every string and key in it.
    [[nodiscard]] Json redact_json(const Json& value) const;

    // For consecutive pieces of one text. A secret that straddles some leaves its placeholder in the first of them.
    void redact_across(std::span<std::string*> pieces) const;

    // What redact would replace, in order and without overlaps.
    [[nodiscard]] std::vector<ByteRange> find(std::string_view text) const;

private:
    struct Token {
        std::string value;
        std::size_t label = 0;
    };

    // These expect the lock to be held.
    [[nodiscard]] std::vector<Match> matches_in(std::string_view text) const;
    [[nodiscard]] std::vector<ByteRange> own_placeholders_in(std::string_view text) const;
    void add_tokens_in(std::string_view text, ByteRange gap, std::vector<Match>& matches) const;

    mutable std::shared_mutex mutex_;
    std::vector<std::string> names_;  // By label.
    LooseMatcher matcher_;
    std::vector<Token> tokens_;
};

}  // namespace browser_agent
