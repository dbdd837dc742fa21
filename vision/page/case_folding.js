// Comparing what people and pages write, whatever its letter case. It agrees with fold_case in base/case_folding.h.

/**
 * The same for texts that differ only in letter case or in how their accents are encoded. Its length may differ.
 * @param {string} text
 */
export function foldCase(text) {
  if (!/\P{ASCII}/u.test(text)) return text.toLowerCase();
  // JavaScript offers Unicode's case mappings but not its folding. By way of the capitals, ẞ, ß and ss become one.
  const lower = text.normalize("NFD").toLowerCase().toUpperCase().toLowerCase();
  return lower.replaceAll("ς", "σ").replaceAll("i\u0307", "i").normalize("NFC");
}
