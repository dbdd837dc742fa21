// What an action is: its name, its fields and its handler. table.h lists them all.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/environment.h"
#include "base/json.h"
#include "base/person.h"
#include "config/options.h"
#include "credentials/secrets.h"
#include "vision/models/model.h"

namespace browser_agent {

class ActionScope;
struct StorageState;

// What the actions of one run have to work with.
struct Resources {
    const Options& options;
    Environment environment;  // For child processes.
    AskPerson ask_person;
    Secrets secrets;
    std::shared_ptr<Model> extraction_model;
    std::shared_ptr<const StorageState> storage_state;  // Null if there is none.
    Log log;
    bool protects_private_fields = false;  // Password, code and card fields take nothing but secrets.
};

enum class FieldType : std::uint8_t {
    Integer,
    Number,
    Text,
    Flag,
    Texts,
    Place,   // {index} or {x, y}
    Places,  // A list of {x, y}.
    Object,
    Result,  // Text, or whatever the output schema describes.
};

struct Field {
    std::string_view name;
    FieldType type;
    bool required = false;
    std::vector<std::string_view> choices;
};

enum class Effect : std::uint8_t {
    Looks,          // Changes nothing that a person would want to approve.
    Scrolls,        // The same, but the page must be able to answer.
    Changes,        // Works on the page, so the page must be able to answer.
    ChangesBrowser  // Works on the tab or outside the browser, whatever state the page is in.
};

struct ActionSpec {
    std::string_view name;
    std::string_view description;
    std::vector<Field> fields;
    Effect effect;
    // Gets checked fields, and returns what the model is told.
    std::string (*run)(ActionScope& scope, const Json& fields);
    // Why the options do not allow it, or nothing if they do. Null if they always do.
    std::string_view (*objection)(const Resources& resources) = nullptr;
};

}  // namespace browser_agent
