// A brain's first-action odds. The graph comes worked out from the program that
// wrote the page (see odds.go), so this only follows it.

/**
 * @typedef {{op: string, index: number, of?: number[]}} Expr
 * @typedef {{op: string, left: number, right: number, codes?: number[], of?: number[]}} Test
 * @typedef {{input: number, fresh: number, zeroIf: number, codes?: number[]}} Reading
 *   What the agent remembers: the form's value for `input`, or else `fresh`. It is 0 while the
 *   test `zeroIf` holds, and `codes` turns the form's choice into the brain's.
 * @typedef {{to: number, place: number, number: number, weight?: number}} Way
 *   Its weight is the value of `number`, unless that is -1.
 * @typedef {{test: number, ways?: Way[], action?: string, place: number}} Choice
 *   With a test, the ways are for yes and no. Without ways, agents stop here.
 * @typedef {{after: number, sources?: number[]}} Place
 *   An agent that is here has passed its sources, and the place `after`.
 * @typedef {{states: string[], roots: Way[], choices: Choice[], places: Place[], tests: Test[],
 *   exprs: Expr[], readings: Reading[], values: number[]}} Graph
 * @typedef {{odds: Map<string | null, number>, sources: Set<number>}} Policy
 *   The odds of each action, null being none, and the sources that some agent went through.
 */

/** Answers a graph's tests. A missing value is NaN. */
class Scope {
  /**
   * @param {Graph} graph
   * @param {number[]} inputs
   * @param {number[]} values one for each of the brain's numbers
   */
  constructor(graph, inputs, values) {
    this.graph = graph;
    this.inputs = inputs;
    this.values = values;
    /** @type {number[]} */
    this.past = [];
    for (const { input, fresh, zeroIf, codes } of graph.readings) {
      const given = codes ? (codes[inputs[input]] ?? NaN) : inputs[input];
      this.past.push(zeroIf >= 0 && this.holds(zeroIf) ? 0 : Number.isNaN(given) ? fresh : given);
    }
  }

  /**
   * @param {number} id
   * @returns {boolean}
   */
  holds(id) {
    const { op, left, right, codes = [], of = [] } = this.graph.tests[id];
    const [x, y] = [left, right].map((expr) => (expr < 0 ? NaN : this.value(expr)));
    switch (op) {
      case "not": return !this.holds(of[0]);
      case "and": return of.every((part) => this.holds(part));
      case "or": return of.some((part) => this.holds(part));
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

  /**
   * @param {number} id
   * @returns {number}
   */
  value(id) {
    const { op, index, of = [] } = this.graph.exprs[id];
    const parts = of.map((part) => this.value(part));
    const [x, y] = parts;
    switch (op) {
      case "input": return this.inputs[index];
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
      default: throw new Error(`unknown expression ${op}`);
    }
  }
}

/**
 * Sends agents through a graph.
 * @param {Graph} graph
 * @param {string} state any name that the brain lacks means its entry
 * @param {number[]} inputs
 * @param {number[]} values
 * @returns {Policy}
 */
function policyOf(graph, state, inputs, values) {
  const scope = new Scope(graph, inputs, values);
  const shares = new Float64Array(graph.choices.length);
  /** @type {Policy["odds"]} */
  const odds = new Map();
  /** @type {Set<number>} */
  const passed = new Set();
  /** @param {number} place */
  const pass = (place) => {
    for (; place >= 0 && !passed.has(place); place = graph.places[place].after) passed.add(place);
  };
  /**
   * @param {Way} way
   * @param {number} share
   */
  const go = (way, share) => {
    if (share > 0) pass(way.place);
    shares[way.to] += share;
  };
  go(graph.roots[Math.max(graph.states.indexOf(state), 0)], 1);
  // Choices lead only to later ones.
  graph.choices.forEach(({ test, ways, action = null, place }, id) => {
    const share = shares[id];
    if (share === 0) return;
    pass(place);
    if (!ways) {
      odds.set(action, (odds.get(action) ?? 0) + share);
    } else if (test >= 0) {
      go(ways[scope.holds(test) ? 0 : 1], share);
    } else {
      const weights = ways.map((way) => way.weight ?? values[way.number]);
      const total = weights.reduce((sum, weight) => sum + weight, 0);
      ways.forEach((way, i) => go(way, total > 0 ? (share * weights[i]) / total : 0));
    }
  });
  return { odds, sources: new Set([...passed].flatMap((place) => graph.places[place].sources ?? [])) };
}
