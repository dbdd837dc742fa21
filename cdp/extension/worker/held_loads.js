// Keeps a load that waits for the person from getting out if the debugger goes away.
//
// The browser sends a paused request when its debugger detaches, as it does when the person cancels debugging. So a
// held request is first sent to an address that cannot be loaded, and waits at that failure. If it is allowed, a
// redirect leads it back to its own address.

const nowhere = "data:,";

/**
 * @typedef {object} Load
 * @property {any} request
 * @property {PromiseWithResolvers<void>} [parking] Resolves once it waits at the failure.
 * @property {any} [release] The parameters with which the program has let it go.
 */

/** @typedef {(method: string, params: object) => Promise<any>} Send */

export class HeldLoads {
  /** @type {Map<string, Load>} The paused requests for documents, by id. */
  #loads = new Map();

  get isEmpty() {
    return this.#loads.size === 0;
  }

  /**
   * Returns whether the program is to hear of the pause.
   * @param {any} paused
   * @param {Send} send
   */
  notePause({ requestId, redirectedRequestId, resourceType, request, responseStatusCode, responseErrorReason }, send) {
    const parking = this.#loads.get(requestId)?.parking;
    if (parking) {
      parking.resolve();
      return false;
    }
    const returning = this.#loads.get(redirectedRequestId);
    if (returning?.release) {
      this.#loads.delete(redirectedRequestId);
      // The detour has cost it its Origin header.
      const headers = Object.entries(returning.request.headers).map(([name, value]) => ({ name, value }));
      void send("Fetch.continueRequest", { headers, ...returning.release, requestId });
      return false;
    }
    if (resourceType === "Document" && !responseStatusCode && !responseErrorReason)
      this.#loads.set(requestId, { request });
    return true;
  }

  /**
   * @param {string} method One that holds a paused request or ends its pause.
   * @param {any} params
   * @param {Send} send
   */
  async decide(method, params, send) {
    const { requestId } = params;
    const load = this.#loads.get(requestId);
    if (method === "Extension.holdRequest") {
      if (!load || load.parking) return {};
      load.parking = Promise.withResolvers();
      return send("Fetch.continueRequest", { requestId, url: nowhere, interceptResponse: true });
    }
    if (load?.parking) await load.parking.promise;
    if (!load?.parking || method !== "Fetch.continueRequest") {
      this.#loads.delete(requestId);
      // A failure cannot lend its body to a response.
      return send(method, method === "Fetch.fulfillRequest" ? { body: "", ...params } : params);
    }
    load.release = params;
    const responseHeaders = [{ name: "Location", value: load.request.url + (load.request.urlFragment ?? "") }];
    return send("Fetch.fulfillRequest", { requestId, responseCode: 307, responseHeaders, body: "" });
  }
}
