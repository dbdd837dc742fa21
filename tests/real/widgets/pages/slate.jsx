import { createRoot } from "react-dom/client";
import { createEditor, Node } from "slate";
import { Editable, Slate, withReact } from "slate-react";
import { main, query, report } from "./shared/page.js";

const editor = withReact(createEditor());
const paragraphs = query.get("text").split("\n");
createRoot(main).render(
  <Slate editor={editor} initialValue={paragraphs.map((text) => ({ children: [{ text }] }))}>
    <Editable style={{ height: 300, border: "1px solid #999" }} />
  </Slate>,
);
report(() => editor.children.map((block) => Node.string(block)));
