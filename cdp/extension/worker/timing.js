// Waiting for what the browser gives no event for.

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** For a call about a tab, window or request that may have gone meanwhile. */
export function ignore() {}
