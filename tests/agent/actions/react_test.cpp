#include <string>

#include "base/os/files.h"
#include "tests/agent/actions/acting.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Acting, "React's state follows what is done to its controlled inputs") {
    for (const std::string name : {"react", "react-dom"}) {
        const std::string path = PROJECT_ROOT "/node_modules/" + name + "/umd/" + name + ".production.min.js";
        site.file("/" + name, {.body = read_file(path), .headers = {{"Content-Type", "text/javascript"}}});
    }
    open(R"html(<script src=/react></script><script src=/react-dom></script><div id=root></div><script>
      const h = React.createElement;
      function Form() {
        const [state, set] = React.useState({Name: 'old', Day: '', Level: '1', Size: 'S', Agree: false, Fixed: 'x'});
        window.state = state;
        const field = (name, key = 'value') => ({'aria-label': name, [key]: state[name],
          onChange: ({target}) => name == 'Fixed' || set({...state, [name]: target[key]})});
        return h('form', null, 'Ready', h('input', field('Name')), h('input', {type: 'date', ...field('Day')}),
          h('input', {type: 'range', ...field('Level')}), h('input', {type: 'checkbox', ...field('Agree', 'checked')}),
          h('select', field('Size'), h('option', null, 'S'), h('option', null, 'L')), h('input', field('Fixed')));
      }
      ReactDOM.flushSync(() => ReactDOM.createRoot(root).render(h(Form)));</script>)html");
    perform("wait", {{"text", "Ready"}});
    type("Name", "Zoë B.");
    type("Day", "2030-12-31");
    type("Level", "42");
    choose("Size", "L");
    click("Agree");
    CHECK(failure_of(type("Fixed", "y")) == "ELEMENT_NOT_ACTIONABLE, committed");
    CHECK(evaluate("Object.values(state).join()") == "Zoë B.,2030-12-31,42,L,true,x");
}

}  // namespace browser_agent::testing
