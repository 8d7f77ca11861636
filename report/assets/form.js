// The form that tries inputs.

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

const fields = /** @type {Field[]} */ (all(document, "#inputs [data-input]"));
const listFields = all(document, "#inputs [data-list]");

/**
 * @param {string} role "state", "doing", "age", or "started" and an action's code in `doing`
 * @returns {number} the input that stands for that, or -1
 */
const inputOf = (role) => Number(fields.find(({ dataset }) => dataset.role === role)?.dataset.input ?? -1);

/** @param {HTMLElement} list */
const thingsIn = (list) => all(list, "tbody tr");

/** @param {HTMLElement} thing */
const fieldsOf = (thing) => /** @type {Field[]} */ (all(thing, "input, select"));

/**
 * Says beside a field what is odd about its value.
 * @param {Field} field
 * @param {string} remark
 */
function remarkOn(field, remark) {
  field.ariaInvalid = String(remark !== "");
  if (field.nextElementSibling) field.nextElementSibling.textContent = remark;
}

/**
 * Returns a field's value. The brain takes an odd one all the same, as in a game.
 * @param {Field} field
 */
function readField(field) {
  const { value, fault } = parseNumber(field.value);
  const { min, max, whole, empty = "" } = field.dataset;
  field.setAttribute("placeholder", empty);
  let remark = fault;
  if (whole && value % 1) remark = "not a whole number";
  if (value < Number(min) || value > Number(max)) remark = max ? `outside its range, ${min} to ${max}` : `below ${min}`;
  remarkOn(field, remark);
  return value;
}

/** @returns {Situation | null} null while a field holds something that is no number */
function readForm() {
  /** @type {Situation} */
  const situation = { inputs: [], lists: [] };
  for (const field of fields) situation.inputs[Number(field.dataset.input)] = readField(field);
  for (const list of listFields) {
    situation.lists[Number(list.dataset.list)] = thingsIn(list).map((thing) => fieldsOf(thing).map(readField));
  }
  settleMemory(situation.inputs);
  return fieldsOf(byId("inputs")).some((field) => parseNumber(field.value).fault) ? null : situation;
}

/**
 * Shows that a time counts as another than its field has.
 * @param {number} input
 * @param {number} time
 * @param {string} reason
 */
function overrule(input, time, reason) {
  const field = /** @type {HTMLInputElement} */ (fields.find((each) => each.dataset.input === String(input)));
  field.placeholder = String(time);
  if (field.value !== "" && parseNumber(field.value).value !== time) remarkOn(field, `counts as ${time}: ${reason}`);
}

/**
 * Makes the times agree with `doing` and with each other, and says so beside those that it changes.
 * @param {number[]} inputs
 */
function settleMemory(inputs) {
  const [doing, age] = ["doing", "age"].map(inputOf);
  const own = inputOf(`started ${inputs[doing]}`);
  const starts = all(document, "[data-role^=started]").map(({ dataset }) => inputs[Number(dataset.input)]);
  const latest = Math.min(...starts.filter((time) => time >= 0));
  if (own >= 0 && !(inputs[own] <= latest)) {
    inputs[own] = Number.isFinite(latest) ? latest : 0;
    overrule(own, inputs[own], "what it is doing started last");
  }
  const times = data.brains.flatMap(({ readings }) => readings.filter(({ input }) => input !== doing));
  const longest = Math.max(0, ...times.map(({ input }) => inputs[input] || 0));
  if (age >= 0 && longest > (inputs[age] || 0)) {
    inputs[age] = longest;
    overrule(age, longest, "it remembers that far back");
  }
}

/**
 * Shows what the brains work out from the form.
 * @param {Scope[]} scopes
 */
function showWorkings(scopes) {
  /** @type {Set<string>} */
  const texts = new Set();
  for (const scope of scopes) {
    for (const named of scope.graph.lets) texts.add(`${named.name} = ${letText(scope, named)}`);
    for (const { input, zeroIf } of scope.graph.readings) {
      if (zeroIf >= 0 && scope.holds(zeroIf)) overrule(input, 0, "it is so right now");
    }
  }
  byId("lets").replaceChildren(...[...texts].map((text) => element("span", "", text)));
}

/**
 * @param {Scope} scope
 * @param {Let} named
 */
function letText(scope, { expr, list, words }) {
  const value = scope.value(expr);
  if (Number.isNaN(value)) return "missing";
  if (list) return `${list}[${value}]`;
  const isNever = value > 0 && scope.graph.readings.some(({ fresh }) => fresh === value);
  return isNever ? "never" : (words?.[value] ?? short(value));
}

/**
 * @param {HTMLElement} list
 * @param {string[]} values one for each field
 */
function addThing(list, values) {
  const template = /** @type {HTMLTemplateElement} */ (all(list, "template")[0]);
  const thing = /** @type {HTMLElement} */ (all(template.content, "tr")[0].cloneNode(true));
  fieldsOf(thing).forEach((field, i) => (field.value = values[i] ?? field.value));
  all(list, "tbody")[0].append(thing);
  return thing;
}

/** @param {string} example values by input, between semicolons; a list has a comma after each value of its things */
function fillForm(example) {
  const values = example.split(";");
  for (const field of fields) field.value = values[Number(field.dataset.input)];
  for (const list of listFields) {
    const things = values[Number(list.dataset.list)].split(",").slice(0, -1);
    all(list, "tbody")[0].replaceChildren();
    while (things.length > 0) addThing(list, things.splice(0, Number(list.dataset.width)));
  }
}

/** @param {() => void} changed is called after each change that the reader makes */
function watchForm(changed) {
  byId("inputs").addEventListener("input", changed);
  byId("inputs").addEventListener("submit", (event) => event.preventDefault());
  for (const list of listFields) {
    list.addEventListener("click", (event) => {
      const button = /** @type {HTMLElement} */ (event.target).closest("button");
      if (!button) return;
      const [thing, last] = [button.closest("tr"), thingsIn(list).at(-1)];
      if (thing) {
        thing.remove();
        all(list, "button").at(-1)?.focus();
      } else {
        fieldsOf(addThing(list, last ? fieldsOf(last).map((field) => field.value) : []))[0].focus();
      }
      changed();
    });
  }
}
