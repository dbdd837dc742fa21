import tinymce from "tinymce";
import "tinymce/icons/default";
import "tinymce/models/dom";
import "tinymce/skins/content/default/content.js";
import "tinymce/skins/ui/oxide/content.js";
import "tinymce/skins/ui/oxide/skin.js";
import "tinymce/themes/silver";
import { query, report, show } from "./shared/page.js";

const target = show("<textarea></textarea>");
target.value = query.get("text").replace(/.+/g, "<p>$&</p>");
const [editor] = await tinymce.init({ target, license_key: "gpl", promotion: false, branding: false });

report(() => {
  const saved = new DOMParser().parseFromString(editor.getContent(), "text/html");
  for (const lineBreak of saved.querySelectorAll("br")) lineBreak.replaceWith("\n");
  return [...saved.body.children].map((block) => block.textContent);
});
