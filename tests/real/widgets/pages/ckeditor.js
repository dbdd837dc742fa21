import { Autoformat, Bold, ClassicEditor, Essentials, Italic, List, Paragraph } from "ckeditor5";
import "ckeditor5/ckeditor5.css";
import { query, report, show } from "./shared/page.js";

const paragraphs = query.get("text").split("\n");
const editor = await ClassicEditor.create(show(`<div><p>${paragraphs.join("</p><p>")}</p></div>`), {
  licenseKey: "GPL",
  plugins: [Autoformat, Bold, Essentials, Italic, List, Paragraph],
  toolbar: ["undo", "bold", "italic", "bulletedList"],
});
const textOf = (block) => [...block.getChildren()].map((part) => part.data ?? "\n").join("");
report(() => [...editor.model.document.getRoot().getChildren()].map(textOf));
