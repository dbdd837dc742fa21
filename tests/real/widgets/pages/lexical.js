import { registerRichText } from "@lexical/rich-text";
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from "lexical";
import { query, report, show } from "./shared/page.js";

const editor = createEditor({ namespace: "notes" });
editor.setRootElement(show(`<div contenteditable role="textbox" style="min-height: 200px; border: 1px solid"></div>`));
registerRichText(editor);
editor.update(() => {
  for (const line of query.get("text").split("\n"))
    $getRoot().append($createParagraphNode().append($createTextNode(line)));
});
report(() =>
  editor.read(() =>
    $getRoot()
      .getChildren()
      .map((node) => node.getTextContent()),
  ),
);
