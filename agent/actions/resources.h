// What the actions of one run or connection have to work with.
#pragma once

#include <memory>

#include "base/os/environment.h"
#include "base/person.h"
#include "config/options.h"
#include "credentials/secrets.h"
#include "vision/models/model.h"

namespace browser_agent {

struct RunOrigin;
struct StorageState;

struct Resources {
    const Options& options;
    Environment environment;  // For child processes.
    AskPerson ask_person;
    Secrets secrets;
    std::shared_ptr<Model> extraction_model;
    std::shared_ptr<const StorageState> storage_state;  // Null if there is none.
    Log log;
    bool protects_private_fields = false;     // Password, code and card fields take nothing but secrets.
    std::shared_ptr<const RunOrigin> origin;  // Null if its runs cannot be resumed.
    bool keeps_login = false;
};

}  // namespace browser_agent
