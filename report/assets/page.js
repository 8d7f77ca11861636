// What the page does: findings that light up their path, folding, the form that
// tries inputs, and the fields that change a design. Users' text only ever goes
// in through textContent.

/**
 * @typedef {(number[] | null)[]} Lines some lines of each brain
 * @typedef {{label: string, state: string, example: string[] | null, blamed: Lines, touched: Lines,
 *   edits: {number: number, to: number}[] | null}} Finding
 *   example holds what to type for each input.
 * @typedef {{brains: Graph[], findings: Finding[] | null, inputs: number, editing: Editing | null}} PageData
 * @typedef {HTMLInputElement | HTMLSelectElement} Field
 */

/**
 * @param {ParentNode} within
 * @param {string} selector
 */
const all = (within, selector) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {PageData} */
const data = JSON.parse(byId("data").textContent ?? "");
const panes = all(document, ".pane");
const fields = /** @type {Field[]} */ (all(document, "#inputs [data-input]"));
const stateField = /** @type {HTMLSelectElement | null} */ (document.getElementById("state"));
const findingButtons = all(document, "button.finding");
const numberFields = /** @type {HTMLInputElement[]} */ (all(document, "[data-number]"));
const draft = data.editing && new Draft(data.editing, data.brains[data.editing.side].values);

/** The finding that is shown, or -1. */
let chosen = -1;

/** @param {Field} field */
const numberIn = (field) => (field.value === "" ? NaN : Number(field.value));

/** @returns {number[]} */
function readForm() {
  const inputs = Array(data.inputs).fill(NaN);
  for (const field of fields) inputs[Number(field.dataset.input)] = numberIn(field);
  return inputs;
}

/** @param {Finding} finding */
function fillForm(finding) {
  for (const field of fields) field.value = finding.example?.[Number(field.dataset.input)] ?? field.value;
  // A state's name is a JSON string, because HTML cannot hold every character.
  if (stateField) stateField.value = finding.state || stateField.options[0].value;
}

/** Says beside each input what is odd about its value. The brain takes it all the same, as in a game. */
function remarkOnInputs() {
  for (const field of fields) {
    if (!(field instanceof HTMLInputElement)) continue;
    const { badInput, rangeUnderflow, rangeOverflow, stepMismatch } = field.validity;
    let remark = "";
    if (stepMismatch) remark = "not a whole number";
    if (rangeUnderflow || rangeOverflow) remark = field.max ? `outside its range, ${field.min} to ${field.max}` : `below ${field.min}`;
    if (badInput) remark = "not a number";
    field.ariaInvalid = String(remark !== "");
    all(field.parentElement ?? field, ".remark")[0].textContent = remark;
  }
}

/** @param {number} share */
const percent = (share) => `${Number((100 * share).toPrecision(3))}%`;

/**
 * @param {HTMLElement} pane
 * @param {Policy | null} policy
 */
function showOdds(pane, policy) {
  const chips = [...(policy?.odds ?? [])].sort((a, b) => b[1] - a[1]).map(([action, share]) => {
    const chip = document.createElement("span");
    chip.className = "action";
    chip.textContent = `${action ?? "(none)"} ${percent(share)}`;
    return chip;
  });
  all(pane, "output")[0].replaceChildren(...(policy ? chips : ["not known with these numbers"]));
}

/**
 * Marks the rows that have one of some lines or sources, and returns them.
 * @param {HTMLElement} pane
 * @param {string} mark
 * @param {"lines" | "sources"} by
 * @param {Set<number>} wanted
 */
function markRows(pane, mark, by, wanted) {
  return all(pane, ".row").filter((row) => {
    return row.classList.toggle(mark, (row.dataset[by] ?? "").split(" ").some((n) => n !== "" && wanted.has(Number(n))));
  });
}

/** @param {HTMLElement} row */
function unfoldTo(row) {
  for (let fold = row.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
}

/**
 * @param {HTMLElement} pane
 * @param {HTMLElement | undefined} row
 */
function centre(pane, row) {
  const box = all(pane, ".rows")[0];
  if (row) box.scrollTop += row.getBoundingClientRect().top - box.getBoundingClientRect().top - box.clientHeight / 2;
}

/**
 * @param {Policy} a
 * @param {Policy} b
 */
function alike(a, b) {
  const actions = [...a.odds.keys(), ...b.odds.keys()];
  return actions.every((action) => Math.abs((a.odds.get(action) ?? 0) - (b.odds.get(action) ?? 0)) < 1e-9);
}

/**
 * Shows what each brain does on the form's inputs, with the marks of the chosen finding.
 * @returns {(HTMLElement | undefined)[]} the row that matters most in each pane
 */
function show() {
  const finding = data.findings?.[chosen];
  const state = stateField ? JSON.parse(stateField.value) : "";
  const policies = data.brains.map((brain, side) => {
    if (draft?.editing.side !== side) return policyOf(brain, state, readForm(), brain.values);
    return draft.isFollowed() ? policyOf(brain, state, readForm(), draft.values) : null;
  });
  // A finding without an example, such as a line that no play reached, has no path.
  const hasPath = !finding || finding.example !== null;
  const [a, b] = policies;
  byId("outcome").textContent = a && b ? (alike(a, b) ? "= Same first action" : "≠ First actions differ") : "";
  findingButtons.forEach((button, i) => (button.ariaPressed = String(i === chosen)));
  byId("showing").textContent = finding ? `${finding.label} · ${all(findingButtons[chosen], ".says")[0].textContent}` : "";
  remarkOnInputs();
  return panes.map((pane, i) => {
    showOdds(pane, policies[i]);
    const path = markRows(pane, "lit", "sources", (hasPath && policies[i]?.sources) || new Set());
    for (const row of all(pane, ".row")) row.ariaCurrent = row.classList.contains("lit") ? "step" : null;
    markRows(pane, "touched", "lines", new Set(finding?.touched[i]));
    const blamed = markRows(pane, "blamed", "lines", new Set(finding?.blamed[i]));
    [...path, ...blamed].forEach(unfoldTo);
    const named = blamed.find((row) => row.dataset.lines?.split(" ").includes(String(finding?.blamed[i]?.[0])));
    return named ?? path.at(-1) ?? blamed[0];
  });
}

/**
 * @param {number} index a finding, or -1
 * @returns {HTMLElement | undefined} the row that it names
 */
function choose(index) {
  chosen = index;
  const finding = data.findings?.[chosen];
  if (finding) fillForm(finding);
  const rows = show();
  panes.forEach((pane, i) => centre(pane, rows[i]));
  return rows.find((row) => row?.matches(".blamed")) ?? rows[0];
}

/** @param {HTMLElement} element */
function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && bottom <= window.innerHeight;
}

/** Shows the draft's numbers in their fields, their odds and the findings' buttons. */
function showDraft() {
  if (!draft) return;
  const changed = draft.changed();
  let fault = "";
  for (const field of numberFields) {
    const id = Number(field.dataset.number);
    const isChanged = changed.includes(id);
    const own = isChanged ? draft.fault(id) : "";
    if (!Object.is(numberIn(field), draft.values[id])) field.value = Number.isNaN(draft.values[id]) ? "" : String(draft.values[id]);
    field.style.setProperty("--digits", String(field.value.length));
    field.classList.toggle("changed", isChanged);
    field.title = isChanged ? `was ${draft.original[id]}` : "";
    field.ariaInvalid = String(own !== "");
    if (own) fault ||= `${field.ariaLabel}: ${own}.`;
  }
  const shares = new Map(draft.editing.dice.flatMap((weights) => weights.map((id) => [id, draft.values[id] / draft.total(weights)])));
  for (const label of all(document, "[data-share]")) {
    const share = shares.get(Number(label.dataset.share)) ?? NaN;
    label.textContent = share >= 0 && share <= 1 ? percent(share) : "?";
  }
  for (const button of all(document, "[data-apply]")) {
    button.textContent = isApplied(Number(button.dataset.apply)) ? "Undo" : "Apply";
  }
  const count = changed.length === 1 ? "1 number is changed" : `${changed.length} numbers are changed`;
  byId("edits").textContent = fault || (changed.length > 0 ? `${count}. Counts and charts are still those of the file as it was.` : "");
  byId("edits").classList.toggle("remark", fault !== "");
  byId("download").toggleAttribute("disabled", fault !== "");
  byId("revert").toggleAttribute("disabled", changed.length === 0);
}

/** @param {number} index a finding */
function isApplied(index) {
  return (data.findings?.[index].edits ?? []).every(({ number, to }) => draft?.values[number] === to);
}

findingButtons.forEach((button, i) => {
  button.addEventListener("click", () => {
    const row = choose(i);
    row?.scrollIntoView({ block: "nearest" });
    if (row && !isOnScreen(button)) {
      // The two do not fit on one screen, so the focus follows the eye.
      if (row.tabIndex < 0) row.tabIndex = -1;
      row.focus();
    }
  });
});

byId("trees").addEventListener("keydown", (event) => {
  if (event.key === "Escape") findingButtons[chosen]?.focus();
});

for (const pane of panes) {
  for (const button of all(pane, "[data-fold]")) {
    button.addEventListener("click", () => {
      for (const fold of pane.querySelectorAll("details")) fold.open = button.dataset.fold === "open";
    });
  }
}

if (draft) {
  for (const field of numberFields) {
    field.addEventListener("input", () => {
      draft.values[Number(field.dataset.number)] = numberIn(field);
      showDraft();
      show();
    });
  }
  for (const button of all(document, "[data-apply]")) {
    button.addEventListener("click", () => {
      const index = Number(button.dataset.apply);
      const undo = isApplied(index);
      for (const { number, to } of data.findings?.[index].edits ?? []) draft.values[number] = undo ? draft.original[number] : to;
      showDraft();
      choose(index);
    });
  }
  byId("revert").addEventListener("click", () => {
    draft.values = [...draft.original];
    showDraft();
    show();
    byId("download").focus();
  });
  byId("download").addEventListener("click", () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(draft.file());
    link.download = draft.editing.file.name;
    link.click();
  });
}

byId("inputs").addEventListener("input", () => choose(-1));
byId("inputs").addEventListener("submit", (event) => event.preventDefault());
showDraft();
choose(findingButtons.length > 0 ? 0 : -1);
