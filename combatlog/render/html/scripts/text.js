// Making words fit.

/**
 * Unlike a string's own indexes, this never cuts a character in two.
 * @param {string} text
 */
export function letters(text) {
  return Array.from(text);
}

/**
 * @param {string} text
 * @param {number} most
 */
export function shortened(text, most) {
  const all = letters(text);
  if (all.length <= most) {
    return text;
  }
  return `${all.slice(0, most - 1).join("")}…`;
}

/**
 * `Guard2` is G2, `Mister Lull` is ML, and `Ada` is Ad.
 * @param {string} name
 */
export function initials(name) {
  const [first, second] = name.trim().split(/\s+/).map(letters);
  const number = name.match(/\d{1,2}$/)?.[0];
  return (first[0] ?? "") + (number ?? second?.[0] ?? first[1] ?? "");
}

/**
 * With a true minus sign, if it needs one.
 * @param {number} number
 */
export function numeral(number) {
  return String(number).replace("-", "−");
}
