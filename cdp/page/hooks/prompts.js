// Tells prompts/watch.js what the page asks of the browser, and answers what would leave it waiting for a person.
import { replacePickers } from "./pickers.js";
import { apply, send, sendDocument, wrap } from "./wrapping.js";

/** By then a new tab has hooks of its own. */
const UNHOOKED_POPUP_MS = 3000;

const { stringify } = JSON;
const global = /** @type {any} */ (window);

/** The browser itself answers these. Each row has an owner, its function, and the permission. */
const permissionRequests = () => [
  [global.Geolocation?.prototype, "getCurrentPosition", "geolocation"],
  [global.Geolocation?.prototype, "watchPosition", "geolocation"],
  [global.Notification, "requestPermission", "notifications"],
  [global.PushManager?.prototype, "subscribe", "notifications"],
  [global.MediaDevices?.prototype, "getDisplayMedia", "display-capture"],
  [Navigator.prototype, "requestMIDIAccess", "midi"],
  [Navigator.prototype, "registerProtocolHandler", "protocol-handler"],
  [global.USB?.prototype, "requestDevice", "usb"],
  [global.HID?.prototype, "requestDevice", "hid"],
  [global.Serial?.prototype, "requestPort", "serial"],
  [global.Bluetooth?.prototype, "requestDevice", "bluetooth"],
  [global.IdleDetector, "requestPermission", "idle-detection"],
  [global, "queryLocalFonts", "local-fonts"],
  [global, "getScreenDetails", "window-management"],
];

/** @param {string} name */
const refusal = (name) => Promise.reject(new DOMException("The operation either timed out or was not allowed.", name));

/**
 * @typedef {object} Watcher
 * @property {(report: object) => void} tell
 * @property {(printed: Document) => void} tellPrinted for a document other than this one
 * @property {() => boolean} isOurs whether the page is answering the program, and not a person at the window
 * @property {boolean} isPersons
 */

/** @param {Watcher} watcher */
function hookPermissions({ tell }) {
  for (const [owner, name, subject] of permissionRequests()) {
    wrap(owner, name, (original, self, args) => {
      tell({ kind: "permission", subject });
      return apply(original, self, args);
    });
  }
  /** @type {import("./wrapping.js").Call} */
  const askForMedia = (original, self, args) => {
    if (args[0]?.video) tell({ kind: "permission", subject: "camera" });
    if (args[0]?.audio) tell({ kind: "permission", subject: "microphone" });
    return apply(original, self, args);
  };
  wrap(global.MediaDevices?.prototype, "getUserMedia", askForMedia);
  for (const name of ["getUserMedia", "webkitGetUserMedia"]) wrap(Navigator.prototype, name, askForMedia);
}

/**
 * These would open a dialog that keeps all input from the page. They get what a person's Cancel gives.
 * @param {Watcher} watcher
 */
function hookDialogs({ tell, isOurs, isPersons }) {
  /** @type {(owner: any, name: string, subjectOf: (options: any) => string, error: string) => void} */
  const cancel = (owner, name, subjectOf, error) =>
    wrap(owner, name, (original, self, args) => {
      const subject = subjectOf(args[0]);
      if (!subject || !isOurs()) return apply(original, self, args);
      tell({ kind: "prompt", subject, answer: isPersons ? "left" : "refused" });
      return isPersons ? apply(original, self, args) : refusal(error);
    });
  // A conditional request only offers passkeys among a field's suggestions.
  const isForPasskey = (/** @type {any} */ options) => options?.publicKey && options.mediation !== "conditional";
  const isForAccount = (/** @type {any} */ options) => options?.digital || options?.identity?.mode === "active";
  const credentials = global.CredentialsContainer?.prototype;
  const wanted = (/** @type {any} */ options) =>
    isForPasskey(options) ? "passkey" : isForAccount(options) ? "identity" : "";
  cancel(credentials, "get", wanted, "NotAllowedError");
  cancel(credentials, "create", (options) => (isForPasskey(options) ? "new-passkey" : ""), "NotAllowedError");
  cancel(global.PaymentRequest?.prototype, "show", () => "payment", "AbortError");
}

/** @param {any[]} items of the Clipboard API */
async function textIn(items) {
  const item = Array.from(items).find(({ types }) => types.includes("text/plain"));
  return item ? (await item.getType("text/plain")).text() : "";
}

/**
 * Lets the page's handlers say what a copy would hold, without touching the clipboard.
 * @param {Document} document
 * @param {string} type
 */
function rehearseCopy(document, type) {
  const clipboardData = new DataTransfer();
  const event = new ClipboardEvent(type, { bubbles: true, cancelable: true, composed: true, clipboardData });
  const isPlain = (document.activeElement ?? document).dispatchEvent(event);
  return isPlain ? String(document.getSelection()) : clipboardData.getData("text/plain");
}

/** @param {Watcher} watcher */
function hookClipboard({ tell, isOurs, isPersons }) {
  const clipboard = global.Clipboard?.prototype;
  /** @type {(name: string, textOf: (given: any) => string | Promise<string>) => void} */
  const watchWriting = (name, textOf) =>
    wrap(clipboard, name, async (original, self, args) => {
      if (!isOurs()) return apply(original, self, args);
      if (!isPersons) await apply(original, self, args);
      tell({ kind: "copy", text: await textOf(args[0]), wasHeldBack: isPersons });
      return undefined;
    });
  watchWriting("writeText", String);
  watchWriting("write", textIn);
  for (const name of ["read", "readText"]) {
    wrap(clipboard, name, (original, self, args) => {
      if (isPersons && isOurs()) {
        tell({ kind: "prompt", subject: "clipboard-read", answer: "refused" });
        return refusal("NotAllowedError");
      }
      tell({ kind: "permission", subject: "clipboard-read" });
      return apply(original, self, args);
    });
  }
}

/** @param {Watcher} watcher */
function hookPrinting({ tell, isOurs, isPersons }) {
  let isPrinting = false;
  const print = () => {
    if (isPrinting) return;
    isPrinting = true;
    dispatchEvent(new Event("beforeprint"));
    tell({ kind: "print" });
    dispatchEvent(new Event("afterprint"));
    isPrinting = false;
  };
  wrap(window, "print", (original, self, args) => (isOurs() ? print() : apply(original, self, args)));
  wrap(Document.prototype, "execCommand", (original, self, args) => {
    const command = typeof args[0] === "string" ? args[0].toLowerCase() : "";
    const isHeldBack = command === "print" || (isPersons && (command === "copy" || command === "cut"));
    if (!isHeldBack || !isOurs()) return apply(original, self, args);
    if (command === "print") print();
    else tell({ kind: "copy", text: rehearseCopy(self, command), wasHeldBack: true });
    if (command === "cut") apply(original, self, ["delete"]);
    return true;
  });
}

/**
 * The extension cannot pause a new tab, so a page can write into one and print it before it has hooks.
 * @param {Watcher} watcher
 */
function hookPopupPrinting({ tellPrinted, isOurs, isPersons }) {
  if (!isPersons) return;
  wrap(window, "open", (open, opener, given) => {
    const popup = /** @type {Window | null} */ (apply(open, opener, given));
    const hookedAt = performance.now() + UNHOOKED_POPUP_MS;
    try {
      if (popup?.location.href !== "about:blank") return popup;
    } catch {
      return popup; // It is another origin's.
    }
    wrap(popup, "print", (original, self, args) =>
      performance.now() < hookedAt && isOurs() ? void tellPrinted(popup.document) : apply(original, self, args),
    );
    return popup;
  });
}

/**
 * @param {string} channel
 * @param {boolean} isPersons
 */
export function hookPrompts(channel, isPersons) {
  /** @type {Watcher} */
  const watcher = {
    tell: (report) => send(channel, stringify(report)),
    tellPrinted: (printed) => sendDocument(`${channel} print`, printed),
    isOurs: () => send(channel, ""),
    isPersons,
  };
  for (const hook of [hookPermissions, hookDialogs, hookClipboard, hookPrinting, hookPopupPrinting]) hook(watcher);
  replacePickers(watcher.isOurs);
}
