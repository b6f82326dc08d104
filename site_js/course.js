// The script on every page. What it exports is shared with the scripts in extras/, which load only where used.

import { Answer } from "./elements/answer.js";
import { Check } from "./elements/check.js";
import { Done, Marked } from "./elements/echoes.js";
import { Gate } from "./elements/gate.js";
import { Hints } from "./elements/hints.js";
import { loadInFull, resume } from "./elements/links.js";
import { Lookup } from "./elements/lookup.js";
import { Note } from "./elements/note.js";
import { Player } from "./elements/player.js";
import { Predict, Recall } from "./elements/predict.js";
import "./frame.js";
import "./offline/visit.js";
import "./terms.js";

export { all, CourseElement, find, make, say } from "./dom.js";
export { fill, judgeAll, showVerdicts } from "./elements/fields.js";
export { fetchPart, root, show } from "./parts.js";
export { store } from "./progress.js";
export { readNumber } from "./state/numbers.js";
export { leastSeen } from "./state/rounds.js";

const elements = { Predict, Recall, Gate, Lookup, Player, Marked, Answer, Hints, Check, Note, Done };
for (const [name, element] of Object.entries(elements)) customElements.define(`ctc-${name.toLowerCase()}`, element);
resume();
document.addEventListener("click", loadInFull, { capture: true });
