// A document as it stands, in HTML without scripts. Pages undo their changes or close as soon as print() returns, so
// this copy is what gets printed.
import { looksPrivate } from "../private_inputs.js";

const LEFT_OUT = "script, noscript, template, base, meta, embed, link:not([rel~=stylesheet i])";
const VOID = "area, br, col, hr, img, input, link, source, track, wbr";
/** Attributes that are drawn, and so have to be redacted as text is. */
const DRAWN = ["value", "alt", "placeholder", "label"];

/** @param {string} text */
const escaped = (text) => text.replace(/[&"<]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @param {CSSStyleSheet} sheet */
const rulesOf = (sheet) => Array.from(sheet.cssRules, ({ cssText }) => cssText).join("\n");

/** @param {HTMLCanvasElement} canvas */
function pictureOf(canvas) {
  try {
    return canvas.toDataURL();
  } catch {
    return ""; // It holds another site's picture.
  }
}

/**
 * Its attributes, with its present state in place of the first one. Null leaves one out.
 * @param {any} element
 * @returns {Record<string, string | null>}
 */
function attributesOf(element) {
  const written = Object.fromEntries(Array.from(element.attributes, ({ name, value }) => [name, value]));
  const flag = (/** @type {boolean} */ isOn) => (isOn ? "" : null);
  switch (element.localName) {
    case "input": {
      // The page may be gone by the time that the program could ask which of its fields are private.
      const isPrivate =
        !/^(button|submit|reset)$/.test(element.type) && looksPrivate(element, [...(element.labels ?? [])]);
      return { ...written, value: isPrivate ? "" : element.value, checked: flag(element.checked) };
    }
    case "option":
      return { ...written, selected: flag(element.selected) };
    case "img":
      return { ...written, src: element.currentSrc || element.src, srcset: null, loading: null };
    case "link":
      return { ...written, href: element.href };
    case "canvas":
      return { ...written, src: pictureOf(element) };
    default:
      return written;
  }
}

class Writer {
  /** Markup and text in turn. The program redacts the text, and then escapes it. */
  parts = [""];

  /** @param {string} markup */
  markup(markup) {
    this.parts[this.parts.length - 1] += markup;
  }

  /** @param {string} text */
  text(text) {
    this.parts.push(text, "");
  }

  /**
   * @param {string} rules
   * @param {string} media
   */
  style(rules, media = "") {
    // No script defines custom elements in the copy.
    const css = rules.replace(/:defined\b/g, ":is(*)").replace(/<\//g, "<\\/");
    this.markup(`<style media="${escaped(media)}">${css}</style>`);
  }

  /** @param {Document | ShadowRoot} root */
  tree(root) {
    for (const child of root.childNodes) this.node(child);
    for (const sheet of root.adoptedStyleSheets) this.style(rulesOf(sheet));
  }

  /** @param {Document | ShadowRoot} root */
  shadow(root) {
    this.markup("<template shadowrootmode=open>");
    this.tree(root);
    this.markup("</template>");
  }

  /** @param {any} node It may be another frame's, and so no instance of this one's classes. */
  node(node) {
    if (node.nodeType === Node.TEXT_NODE) this.text(node.data);
    if (node.nodeType !== Node.ELEMENT_NODE || Element.prototype.matches.call(node, LEFT_OUT)) return;
    if (node.localName === "style") {
      // Style libraries add their rules to an empty element.
      const rules = node.textContent.trim() || (node.sheet ? rulesOf(node.sheet) : "");
      if (!node.disabled) this.style(rules, node.media);
    } else if (node.localName === "iframe") {
      if (!node.contentDocument || !node.checkVisibility() || node.offsetHeight < 2) return;
      this.markup("<div>");
      this.shadow(node.contentDocument);
      this.markup("</div>");
    } else {
      this.element(node);
    }
  }

  /** @param {any} element */
  element(element) {
    const isCanvas = element.localName === "canvas";
    this.markup(`<${isCanvas ? "img" : element.localName}`);
    for (const [name, value] of Object.entries(attributesOf(element))) {
      if (value === null) continue;
      this.markup(` ${name}="`);
      if (DRAWN.includes(name)) this.text(value);
      else this.markup(escaped(value));
      this.markup('"');
    }
    this.markup(">");
    if (isCanvas || Element.prototype.matches.call(element, VOID)) return;
    if (element.shadowRoot) this.shadow(element.shadowRoot);
    if (element.localName === "textarea") this.text(element.value);
    else for (const child of element.childNodes) this.node(child);
    this.markup(`</${element.localName}>`);
  }
}

/** @param {Document} document */
export function printoutOf(document) {
  const writer = new Writer();
  if (document.compatMode !== "BackCompat") writer.markup("<!doctype html>");
  writer.markup(`<base href="${escaped(document.baseURI)}"><link rel=icon href=data:,>`);
  writer.tree(document);
  return { title: document.title, origin: self.origin, parts: writer.parts };
}
