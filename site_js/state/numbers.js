// Numbers as people type them, on any keyboard.

const DIGIT = /\p{Nd}/u;

/** Every script lays its digits out in order from zero. @param {string} digit */
function western(digit) {
  const code = digit.codePointAt(0) ?? 0;
  let count = 0;
  while (DIGIT.test(String.fromCodePoint(code - count - 1))) count++;
  return String(count % 10);
}

/** @param {string} text @returns {number[]} */
function decimals(text) {
  const [, sign, digits, exponent = ""] = text.match(/^([+-]?) ?([\d., ']*\d[.,]?)(e[+-]?\d+)?$/) ?? [];
  if (!digits) return [];
  const readings = [
    [/^\d*\.?\d*$/, /$/, "."],
    [/^\d*,\d*$/, /$/, ","],
    [/^[1-9]\d{0,2}(([, '])\d{3}|,\d\d(?=,))+(\.\d*)?$/, /[, ']/g, "."],
    [/^[1-9]\d{0,2}(([ ']\d{3})+,\d*|(\.\d{3})+,\d*|(\.\d{3}){2,})$/, /[. ']/g, ","],
  ];
  return /** @type {[RegExp, RegExp, string][]} */ (readings)
    .filter(([shape]) => shape.test(digits))
    .map(([, grouping, point]) => Number(sign + digits.replace(grouping, "").replace(point, ".") + exponent));
}

/**
 * What `typed` can mean: nothing if it is no number, and two things if it is like "1,200".
 * @param {string} typed
 * @param {string} unit May follow the number.
 */
export function readNumber(typed, unit = "") {
  const plain = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase().trim();
  let text = plain(typed)
    .replace(/\p{Nd}/gu, western)
    .replace(/[\p{Pd}−ー]/gu, "-")
    .replace(/[٫·。]/g, ".")
    .replace(/[٬’]/g, "'")
    .replace(/[،、]/g, ",")
    .replace(/\p{Cf}/gu, "");
  if (unit && text.endsWith(plain(unit))) text = text.slice(0, -plain(unit).length);
  const [tops, bottoms = [1], more] = text.split(/[/⁄]/).map((part) => decimals(part.trim()));
  const readings = more ? [] : tops.flatMap((top) => bottoms.map((bottom) => top / bottom));
  return [...new Set(readings.filter(Number.isFinite))];
}
