import { Editor, Extension } from "@tiptap/core";
import StarterKit from "@tiptap/starter-kit";
import { query, report, show } from "./shared/page.js";

const sent = [];

// As in a chat, where Shift+Enter breaks the line.
const SendOnEnter = Extension.create({
  addKeyboardShortcuts: () => ({
    Enter: ({ editor }) => {
      sent.push(editor.getText());
      return editor.commands.clearContent();
    },
  }),
});

const editor = new Editor({
  element: show(`<div style="border: 1px solid"></div>`),
  extensions: query.has("chat") ? [StarterKit, SendOnEnter] : [StarterKit],
  content: query.get("text")?.replace(/.+/g, "<p>$&</p>"),
});

const paragraphs = () => editor.state.doc.children.map((node) => node.textBetween(0, node.content.size, "", "\n"));
report(() => (query.has("chat") ? { sent, draft: paragraphs().join("\n") } : paragraphs()));
