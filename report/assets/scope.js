// Answers a brain's tests, as internal/core does. A test sets the two against each other.

/**
 * @typedef {{op: string, index: number, field?: number, of?: number[]}} Expr
 * @typedef {{op: string, left: number, right: number, codes?: number[], of?: number[], domain?: Domain}} Test
 * @typedef {{op: string, list: number, filter: number, key: number}} Scan
 * @typedef {{input: number, fresh: number, zeroIf: number}} Reading
 *   What the agent remembers: the form's value for `input`, or else `fresh`. It is 0 while the test `zeroIf` holds.
 * @typedef {{inputs: number[], lists: number[][][]}} Situation
 *   What a brain is asked. A missing value is NaN. `lists` has the things of each list, by input.
 */

/** @type {Record<string, (x: number, y: number) => number>} see formulas.go */
const coreFormulas = Reflect.get(globalThis, "formulas");

/**
 * Answers a test that has no parts.
 * @param {Test} test
 * @param {number} x its left side
 * @param {number} y its right side
 */
function passes({ op, codes = [] }, x, y) {
  switch (op) {
    case "missing": return Number.isNaN(x);
    case "in": return codes.includes(x);
    case "true": return x === 1;
    case "<": return x < y;
    case "<=": return x <= y;
    case ">": return x > y;
    case ">=": return x >= y;
    case "==": return x === y;
    default: throw new Error(`unknown test ${op}`);
  }
}

/** A brain in one situation. */
class Scope {
  /**
   * @param {Graph} graph
   * @param {Situation} situation
   * @param {number[]} values one for each of the brain's numbers
   */
  constructor(graph, situation, values) {
    this.graph = graph;
    this.situation = situation;
    this.values = values;
    /** @type {number[]} what each scan gave */
    this.scanned = [];
    /** @type {number[][]} the thing that each scan is looking at */
    this.each = [];
    /** @type {number[]} */
    this.past = [];
    for (const { input, fresh, zeroIf } of graph.readings) {
      const given = situation.inputs[input];
      this.past.push(zeroIf >= 0 && this.holds(zeroIf) ? 0 : Number.isNaN(given) ? fresh : given);
    }
  }

  /**
   * @param {number} id
   * @returns {boolean}
   */
  holds(id) {
    const test = this.graph.tests[id];
    const { op, left, right, of = [] } = test;
    switch (op) {
      case "not": return !this.holds(of[0]);
      case "and": return of.every((part) => this.holds(part));
      case "or": return of.some((part) => this.holds(part));
      default: return passes(test, this.value(left), right < 0 ? NaN : this.value(right));
    }
  }

  /**
   * @param {number} id
   * @returns {number}
   */
  value(id) {
    const { op, index, field = 0, of = [] } = this.graph.exprs[id];
    const parts = of.map((part) => this.value(part));
    const [x, y] = parts;
    switch (op) {
      case "input": return this.situation.inputs[index];
      case "number": return this.values[index];
      case "reading": return this.past[index];
      case "literal": return index;
      case "let": return x;
      case "+": return x + y;
      case "-": return x - y;
      case "*": return x * y;
      case "/": return y === 0 ? NaN : x / y;
      case "negate": return -x;
      case "abs": return Math.abs(x);
      case "min": return Math.min(...parts);
      case "max": return Math.max(...parts);
      case "length": return Math.sqrt(parts.reduce((sum, part) => sum + part * part, 0));
      case "choose": return this.holds(index) ? x : y;
      case "scan": return this.scan(index);
      case "pick": return this.things(index)[this.scan(index)]?.[field] ?? NaN;
      case "each": return this.each[index][field];
      default: return coreFormulas[op](x, y);
    }
  }

  /** @param {number} scan */
  things(scan) {
    return this.situation.lists[this.graph.scans[scan].list] ?? [];
  }

  /**
   * @param {number} id
   * @returns {number} a count, a bool, or the position of a pick
   */
  scan(id) {
    if (id in this.scanned) return this.scanned[id];
    const { op, filter, key } = this.graph.scans[id];
    let [count, pick, best] = [0, NaN, NaN];
    this.things(id).forEach((thing, position) => {
      this.each[id] = thing;
      if (filter >= 0 && !this.holds(filter)) return;
      count++;
      const measure = key < 0 ? NaN : this.value(key);
      const isBetter = Number.isNaN(best) || (op === "least" ? measure < best : measure > best);
      if (isBetter && !Number.isNaN(measure)) [pick, best] = [position, measure];
    });
    this.scanned[id] = { count, any: Math.min(count, 1) }[op] ?? pick;
    return this.scanned[id];
  }
}
