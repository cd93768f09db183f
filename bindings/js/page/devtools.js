// Pairs the lines of a copy from DevTools, which has each header's name on one line and its value on the next.

/**
 * A header with an empty value has no second line, and its neighbours' values may look like names. So each line that
 * could be such a header is tried, and the reading whose names are most like a list of headers counts.
 * @param {string[]} lines All look like names, but for the last, which may be known as a value.
 * @param {boolean} endsInValue
 * @returns {number} The index of the name that has no value, or -1.
 */
export function nameWithoutValue(lines, endsInValue) {
  if (lines.length % 2 === 0) return -1;
  let best = { index: -1, score: -Infinity };
  for (let index = 0; index < lines.length - Number(endsInValue); index += 2) {
    const names = lines.filter((_, at) => (at <= index ? at % 2 === 0 : at % 2 === 1));
    const score = likenessToNames(names.map((name) => name.toLowerCase()));
    if (score >= best.score) best = { index, score };
  }
  return best.index;
}

/**
 * DevTools sorts the names, and most have a hyphen, while most values of one word have none.
 * @param {string[]} names
 */
function likenessToNames(names) {
  const inOrder = names.filter((name, index) => index === 0 || names[index - 1] <= name);
  return inOrder.length + names.filter((name) => /^[a-z]+-/.test(name)).length;
}
