// Finds and cancels a page's request for a passkey, without hooks. The browser takes one request at a time for a
// document, whichever world it comes from.

/** The browser refuses this one at once, and shows nothing. */
const hopelessRequest = () => ({ publicKey: { challenge: new Uint8Array(1), rpId: "/" } });

export async function awaitsPasskey() {
  // A request that the policy forbids would be reported to the page.
  const isAllowed = /** @type {any} */ (document).featurePolicy?.allowsFeature("publickey-credentials-get");
  if (!navigator.credentials || !(isAllowed ?? window === top)) return false;
  const error = await navigator.credentials.get(hopelessRequest()).catch((reason) => reason);
  return error?.name === "OperationError";
}

/** Aborting a request cancels whichever one the browser is working on. */
export async function cancelPasskey() {
  const stop = new AbortController();
  const request = navigator.credentials.get({ ...hopelessRequest(), signal: stop.signal });
  stop.abort();
  await request.catch(() => null);
  // This is answered once the browser has closed its dialog.
  await awaitsPasskey();
}
