// Joins the parts of the page: a finding, a moment or the form says what the trees show.

const findingButtons = all(document, "button.finding");

/** @type {{finding: number, beat?: Beat}} the finding that is chosen, or -1; and the moment, if any */
let shown = { finding: -1 };

/**
 * @param {Policy} a
 * @param {Policy} b
 */
function alike(a, b) {
  const actions = [...a.odds.keys(), ...b.odds.keys()];
  return actions.every((action) => Math.abs((a.odds.get(action) ?? 0) - (b.odds.get(action) ?? 0)) < 1e-9);
}

/** @returns {(Policy | null)[]} what each brain does on the form's inputs, where that is known */
function askBrains() {
  const situation = readForm();
  const scopes = data.brains.map((graph, side) => {
    if (draft?.editing.side !== side) return situation && new Scope(graph, situation, graph.values);
    return situation && draft.isFollowed() ? new Scope(graph, situation, draft.values) : null;
  });
  showWorkings(scopes.filter((scope) => scope !== null));
  return scopes.map((scope) => scope && policyOf(scope, scope.situation.inputs[inputOf("state")] ?? 0));
}

/**
 * Shows what each brain does, with the marks of the chosen finding.
 * @param {HTMLElement | null} by the control that the reader has used
 * @returns {HTMLElement | undefined} the row that the finding names
 */
function show(by) {
  const { beat } = shown;
  const finding = data.findings?.[shown.finding];
  const policies = askBrains();
  const [a, b] = policies;
  const title = finding && `${finding.label} · ${all(findingButtons[shown.finding], ".says")[0].textContent}`;
  byId("outcome").textContent = a && b ? (alike(a, b) ? "= Same first action" : "≠ First actions differ") : "";
  byId("showing").textContent = title ?? (beat ? "The path is that of the moment chosen above." : "");
  findingButtons.forEach((button, i) => (button.ariaPressed = String(i === shown.finding)));
  if (!beat) timeline?.leave();
  const named = panes.map((pane, side) => {
    // A finding without an example, such as a line that no play reached, has no path.
    const places = finding && !finding.example ? [] : (policies[side]?.places ?? []);
    pane.showOdds(policies[side]);
    pane.light(beat && side === data.timeline?.side ? [beat.node] : places);
    pane.mark("touched", "lines", finding?.touched[side] ?? []);
    const blamed = pane.mark("blamed", "lines", finding?.blamed[side] ?? []);
    blamed.forEach(unfoldTo);
    if (!pane.box.contains(by)) pane.centre(blamed[0] ?? pane.end);
    return blamed[0];
  });
  setControl(by);
  return named.find(Boolean) ?? panes[0].end;
}

/**
 * @param {number} index a finding, or -1
 * @param {HTMLElement | null} by
 */
function choose(index, by) {
  shown = { finding: index };
  const example = data.findings?.[index]?.example;
  if (example) fillForm(example);
  return show(by);
}

const timeline = data.timeline && new Timeline(data.timeline, (beat, by) => {
  shown = { finding: -1, beat };
  fillForm(beat.example);
  show(by);
});

findingButtons.forEach((button, i) => {
  button.addEventListener("click", () => {
    const row = choose(i, button);
    row?.scrollIntoView({ block: "nearest" });
    // Where the two do not fit on one screen, the focus follows the eye.
    if (!isOnScreen(button)) goTo(row);
  });
});

for (const button of all(document, "[data-moment]")) {
  button.addEventListener("click", () => {
    const [strip, beat] = (button.dataset.moment ?? "").split(" ").map(Number);
    byId("timeline").scrollIntoView();
    timeline?.choose(strip, beat);
  });
}

// The first click of a double click may move the page, and the second must not press what comes under it.
/** @type {Element | null} */
let clicked = null;
document.addEventListener("click", (event) => {
  const pressed = /** @type {Element} */ (event.target).closest("button, summary");
  if (event.detail <= 1) clicked = pressed;
  if (pressed === clicked) return;
  event.stopPropagation();
  event.preventDefault();
}, { capture: true });

watchForm(() => {
  shown = { finding: -1 };
  show(/** @type {HTMLElement | null} */ (document.activeElement));
});
if (draft) {
  watchDraft(draft, (by, finding) => {
    shown = { finding: shown.finding };
    if (finding === undefined) show(by);
    else choose(finding, by);
  });
}
// A key explains only the marks that the page has.
for (const entry of all(document, "[data-if]")) entry.hidden = !document.querySelector(entry.dataset.if ?? "");
fillForm(data.start);
choose(findingButtons.length > 0 ? 0 : -1, null);
