// What keeps a secret on its own site, whatever the model asks for.
#pragma once

#include <string>

#include "agent/actions/input/text_field.h"

namespace browser_agent {

// The text with its placeholders filled for this field's document, which uses up a one-time code. Throws NotPermitted
// or NotFound.
[[nodiscard]] std::string fill_for(const Element& field, const std::string& text, const ActionScope& scope);

// Throws ProtectedControl if the field is to take only secrets, and the text is anything else. Throws NotFound
// if a private field is to get a placeholder, and there are no secrets.
void check_text(const ActionScope& scope, const TextField& field, const std::string& text);

// Types from inside the field's document. Real keys go to whichever frame has the focus, and any frame can take it.
void type_secret(ActionScope& scope, const Element& field, const std::string& filled, bool always_paced);

// The redactor knows a secret only when it is whole, and the clipboard would carry it to any site. So while there are
// secrets, these refuse what could copy one or take one apart. The clipboard of the person's browser is off
// too. They throw NotPermitted.
void check_chord(ActionScope& scope, const Chord& chord);
void check_editing_in_place(ActionScope& scope);
void check_click(const ActionScope& scope, const Click& click);
// Keeps selected text and links' addresses out of drags, which could move a part of a secret or land inside one.
void drop_selections(ActionScope& scope);

}  // namespace browser_agent
