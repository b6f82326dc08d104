// Reading and judging the fields of answers and checks. What cannot be read is not a wrong answer.

import { all, copyOf, find, make } from "../dom.js";
import { readNumber } from "../state/numbers.js";

/** @typedef {import("../state/store.js").Value} Value */
/** @typedef {{field: HTMLElement, said: Value, right: boolean, why: Node[]}} Verdict */

/** @param {HTMLElement} field @returns {Verdict | string} */
function judgeChoice(field) {
  const chosen = field.querySelector(":checked");
  if (!(chosen instanceof HTMLInputElement)) return "Choose an answer to each question first.";
  const why = chosen.parentElement?.nextElementSibling;
  return { field, said: chosen.value, right: Boolean(why?.hasAttribute("data-right")), why: copyOf(why) };
}

/** @param {HTMLElement} field @returns {Verdict | string} */
function judgeNumber(field) {
  const { value, within, unit } = field.dataset;
  /** @param {number} typed @param {number} target The slack keeps a value on the very edge inside. */
  const near = (typed, target) => Math.abs(typed - target) <= Number(within) + 1e-9 * Math.abs(target);
  const readings = readNumber(find(field, "input", HTMLInputElement).value, unit);
  const right = readings.find((reading) => near(reading, Number(value)));
  if (right !== undefined) return { field, said: right, right: true, why: [] };
  const [said, other] = readings;
  if (said === undefined) return "That is not a number. Type one such as 0.25 or −3. No attempt was counted.";
  if (other !== undefined)
    return `The comma could mean ${said} or ${other}. Leave it out, or add a last 0 to a decimal.`;
  const slip = all(field, "[data-slip]").find((each) => near(said, Number(each.dataset.slip)));
  const sign = near(-said, Number(value)) ? [make("p", "The size is right. Look at the sign.")] : [];
  return { field, said, right: false, why: slip ? copyOf(slip) : sign };
}

/** A verdict on each field, or a message about the first that cannot be read. @param {Element} form */
export function judgeAll(form) {
  const outcomes = all(form, ".ctc-field").map((field) => (field.dataset.value ? judgeNumber : judgeChoice)(field));
  return outcomes.find((outcome) => typeof outcome === "string") ?? /** @type {Verdict[]} */ (outcomes);
}

/** Put earlier answers back, one for each field. @param {Element} form @param {Value[]} answers @param {boolean} fixed */
export function fill(form, answers, fixed) {
  all(form, ".ctc-field").forEach((field, k) => {
    for (const input of all(field, "input", HTMLInputElement)) {
      if (input.type === "radio") {
        input.checked = input.value === answers[k];
        input.disabled = fixed && !input.checked;
      } else {
        // "1.234" rather than "1,234", which could be read two ways.
        input.value = String(answers[k] ?? "");
        input.readOnly = fixed;
      }
    }
  });
}

/** @param {HTMLElement} status @param {Verdict[] | string} verdicts @param {boolean} solve Whether a miss shows the answer. */
export function showVerdicts(status, verdicts, solve) {
  if (typeof verdicts === "string") {
    status.dataset.verdict = "unread";
    return status.replaceChildren(verdicts);
  }
  const allRight = verdicts.every(({ right }) => right);
  const reasons = verdicts.flatMap(({ field, right, why }) => {
    const solved = right ? field.dataset.value : solve;
    return [...why, ...(solved ? copyOf(find(field, ".ctc-solution")) : [])];
  });
  status.dataset.verdict = allRight ? "right" : "wrong";
  status.replaceChildren(make("b", allRight ? "Right." : "Not yet."), " ", ...reasons);
}

// An iPhone's number pad has no minus key.
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.matches(".ctc-field [name=sign]"))) return;
  const input = find(/** @type {Element} */ (target.parentElement), "input", HTMLInputElement);
  if (input.readOnly) return;
  const bare = input.value.replace(/^\s*[\p{Pd}−+]/u, "");
  input.value = /^\s*[\p{Pd}−]/u.test(input.value) ? bare : `−${bare}`;
  input.focus();
});
