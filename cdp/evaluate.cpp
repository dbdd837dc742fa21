#include "cdp/evaluate.h"

#include "base/error.h"
#include "cdp/world.h"

namespace browser_agent {
namespace {

Json run_in_page(Tab& tab, const std::string& code, const Progress& progress) {
    return evaluated(
        tab.call("Runtime.evaluate",
                 {{"expression", code}, {"replMode", true}, {"awaitPromise", true}, {"userGesture", true}}, progress),
        tab.filter());
}

// The value of a remote object, once it has one if it is a promise.
std::string value_text(Tab& tab, Json object, const Progress& progress) {
    if (text_at(object, "subtype") == "promise") {
        object = evaluated(tab.call("Runtime.awaitPromise", {{"promiseObjectId", object["objectId"]}}, progress),
                           tab.filter());
    }
    const std::string subtype = text_at(object, "subtype");
    if (text_at(object, "type") == "object" && (subtype.empty() || subtype == "array")) {
        const Json request{{"objectId", object["objectId"]},
                           {"functionDeclaration", "function () { return JSON.stringify(this); }"},
                           {"returnByValue", true}};
        const Json answer = tab.call("Runtime.callFunctionOn", request, progress);
        if (!answer.contains("exceptionDetails")) object = member(answer, "result");
    }
    const std::string description = text_at(object, "description", text_at(object, "type"));
    return filtered(tab.filter(),
                    object.contains("value") ? text_at(object, "value", to_text(object["value"])) : description);
}

}  // namespace

std::string evaluate_in_page(Tab& tab, const std::string& code, const Progress& progress) {
    try {
        return value_text(tab, run_in_page(tab, code, progress), progress);
    } catch (const Error& error) {
        if (!std::string_view(error.what()).starts_with("SyntaxError: Illegal return")) throw;
    }
    return value_text(tab, run_in_page(tab, "(async () => {" + code + "\n})()", progress), progress);
}

}  // namespace browser_agent
