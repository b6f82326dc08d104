/** The index of the number in `numbers` that is nearest to `target`. @param {number[]} numbers @param {number} target */
export function nearest(numbers, target) {
  return numbers.reduce((best, each, k) => (Math.abs(each - target) < Math.abs(numbers[best] - target) ? k : best), 0);
}
