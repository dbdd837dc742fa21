// What an operation throws, as text that a check can compare or search.
#pragma once

#include <doctest/doctest.h>

#include <string>

#include "base/error.h"
#include "base/text.h"

namespace browser_agent {

// "CODE: message", or "no error".
template <typename Operation>
std::string failure_of(Operation operation) {
    try {
        static_cast<void>(operation());
    } catch (const Error& error) {
        return fmt::format("{}: {}", code_name(error.code()), error.what());
    }
    return "no error";
}

}  // namespace browser_agent

// Checks that the expression throws an Error whose code or message holds the words.
#define CHECK_FAILS(expression, words)                                      \
    do {                                                                    \
        const std::string failure = failure_of([&] { return expression; }); \
        CHECK_MESSAGE(contains(failure, words), failure);                   \
    } while (false)
