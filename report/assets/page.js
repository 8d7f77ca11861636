// What the page does: findings that light up their path, folding, and the form
// that tries inputs. Users' text only ever goes in through textContent.

/**
 * @typedef {(number[] | null)[]} Lines some lines of each brain
 * @typedef {{state: string, example: [string, string][] | null, blamed: Lines, touched: Lines}} Finding
 *   example holds what to type for each input.
 * @typedef {{brains: Brain[], findings: Finding[] | null}} PageData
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

// Names reach the form as JSON strings, because HTML cannot hold every character.

/** @returns {Values} */
function readForm() {
  const values = new Map();
  for (const field of fields) {
    if (field.value === "") continue;
    const name = JSON.parse(field.dataset.input ?? "");
    values.set(name, field instanceof HTMLSelectElement ? JSON.parse(field.value) : Number(field.value));
  }
  return values;
}

/** @param {Finding} finding */
function fillForm(finding) {
  const example = new Map(finding.example);
  for (const field of fields) {
    field.value = example.get(JSON.parse(field.dataset.input ?? "")) ?? field.value;
  }
  if (stateField) stateField.value = finding.state || stateField.options[0].value;
}

/** @param {number} share */
const percent = (share) => `${Number((100 * share).toPrecision(3))}%`;

/**
 * @param {HTMLElement} pane
 * @param {Policy} policy
 */
function showOdds(pane, policy) {
  const chips = [...policy.odds].sort((a, b) => b[1] - a[1]).map(([action, share]) => {
    const chip = document.createElement("span");
    chip.className = "action";
    chip.textContent = `${action ?? "(none)"} ${percent(share)}`;
    return chip;
  });
  all(pane, "output")[0].replaceChildren(...chips);
}

/**
 * Marks the rows that stand on the given lines, and returns them.
 * @param {HTMLElement} pane
 * @param {string} mark
 * @param {Set<number | undefined>} lines
 */
function markRows(pane, mark, lines) {
  return all(pane, ".row").filter((row) => {
    return row.classList.toggle(mark, (row.dataset.lines ?? "").split(" ").some((n) => lines.has(Number(n))));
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

/** @param {Policy[]} policies */
function alike([a, b]) {
  const actions = [...a.odds.keys(), ...b.odds.keys()];
  return actions.every((action) => Math.abs((a.odds.get(action) ?? 0) - (b.odds.get(action) ?? 0)) < 1e-9);
}

/**
 * Shows what each brain does on the form's inputs.
 * @param {number} chosen the finding to show, or -1
 */
function show(chosen) {
  const finding = data.findings?.[chosen];
  if (finding) fillForm(finding);
  const state = stateField ? JSON.parse(stateField.value) : "";
  const policies = data.brains.map((brain) => new Policy(brain, state, readForm()));
  // A finding without an example, such as a line that no play reached, has no path.
  const hasPath = !finding || finding.example !== null;
  panes.forEach((pane, i) => {
    showOdds(pane, policies[i]);
    const path = markRows(pane, "lit", hasPath ? policies[i].lines : new Set());
    for (const row of all(pane, ".row")) row.ariaCurrent = row.classList.contains("lit") ? "step" : null;
    markRows(pane, "touched", new Set(finding?.touched[i]));
    const blamed = markRows(pane, "blamed", new Set(finding?.blamed[i]));
    [...path, ...blamed].forEach(unfoldTo);
    centre(pane, blamed.find((row) => !row.matches(".plain")) ?? path.at(-1) ?? blamed[0]);
  });
  if (policies.length === 2) byId("outcome").textContent = alike(policies) ? "= Same first action" : "≠ First actions differ";
  findingButtons.forEach((button, i) => (button.ariaPressed = String(i === chosen)));
  byId("showing").textContent = finding ? `${chosen + 1}. ${all(findingButtons[chosen], ".says")[0].textContent}` : "";
}

findingButtons.forEach((button, i) => {
  button.addEventListener("click", () => {
    show(i);
    byId("trees").scrollIntoView({ block: "nearest" });
  });
});

for (const pane of panes) {
  for (const button of all(pane, "[data-fold]")) {
    button.addEventListener("click", () => {
      for (const fold of pane.querySelectorAll("details")) fold.open = button.dataset.fold === "open";
    });
  }
}

byId("inputs").addEventListener("input", () => show(-1));
byId("inputs").addEventListener("submit", (event) => event.preventDefault());
show(findingButtons.length > 0 ? 0 : -1);
