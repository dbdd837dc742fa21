// A batch as the page is given it, and the groups that its rows fall into.

/**
 * @typedef {object} Row
 * @property {string} id
 * @property {"done" | "failed" | "doubt"} outcome
 * @property {string} cause Empty if it is done.
 * @property {string} doneBy
 * @property {string} task
 * @property {string} result
 * @property {string[]} warnings
 * @property {boolean} possiblyActed
 * @property {string} model
 * @property {string} worker
 * @property {string} startedAt
 * @property {string} finalUrl
 * @property {number} durationMs
 * @property {number} tokens
 * @property {number | null} costUsd
 * @property {string} run A relative address, or empty.
 * @property {string} pictureFile The same.
 * @property {string} picture A data URL, or empty if the page has no room for it.
 *
 * @typedef {object} Batch
 * @property {string} file
 * @property {{inputTokens: number, outputTokens: number, calls: number, costUsd: number | null}} usage
 * @property {string[]} notices
 * @property {Row[]} rows
 *
 * @typedef {{label: string, rows: Row[]}} Group
 */

export const outcomes = {
  done: { label: "Done", tone: "good" },
  failed: { label: "Failed", tone: "bad" },
  doubt: { label: "In doubt", tone: "open" },
};

export const ways = new Map([
  ["replay", "Replayed"],
  ["mend", "Mended"],
  ["model", "By the model"],
]);

/**
 * The largest first. Rows with an empty label are left out.
 * @param {Row[]} rows
 * @param {(row: Row) => string} labelOf
 * @returns {Group[]}
 */
export function grouped(rows, labelOf) {
  return [...Map.groupBy(rows, labelOf)]
    .filter(([label]) => label)
    .map(([label, members]) => ({ label, rows: members }))
    .sort((one, other) => other.rows.length - one.rows.length);
}

/**
 * @param {Row[]} rows
 * @param {Row["outcome"]} outcome
 */
export function withOutcome(rows, outcome) {
  return rows.filter((row) => row.outcome === outcome);
}

/** @param {Row[]} rows */
export function byWay(rows) {
  const done = withOutcome(rows, "done");
  return [...ways].map(([way, label]) => ({ way, label, rows: done.filter((row) => row.doneBy === way) }));
}
