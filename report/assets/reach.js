// Which lines some inputs lead to, for a set of a brain's numbers. It takes the things that tests ask of
// to be independent, so it may miss a dead line.

/**
 * @typedef {{name: string, min?: number, max?: number, whole?: boolean, optional?: boolean}} Domain
 *   The values that the left side of a test can have.
 * @typedef {Map<string, number[]>} Box
 *   The values that are left of each thing that was asked of, by its spelling.
 */

/** Past this many boxes at one choice, any inputs are taken to lead there. */
const mostBoxes = 64;

class Reach {
  /**
   * @param {Graph} graph
   * @param {number[]} values
   */
  constructor(graph, values) {
    this.graph = graph;
    this.values = values;
    this.scope = new Scope({ ...graph, readings: [] }, { inputs: [], lists: [] }, values);
    /** @type {Map<string, number[]>} the limits that tests set on each thing */
    this.cuts = new Map();
    for (const test of graph.tests.filter(({ domain }) => domain)) {
      const key = this.subject(test);
      this.cuts.set(key, [...(this.cuts.get(key) ?? []), this.limit(test), ...(test.codes ?? [])]);
    }
  }

  /**
   * @param {number} id an expression, or -1
   * @returns {boolean}
   */
  isConstant(id) {
    const { op, of } = this.graph.exprs[id] ?? { op: "literal" };
    return of ? op !== "choose" && of.every((part) => this.isConstant(part)) : op === "number" || op === "literal";
  }

  /**
   * @param {number} id
   * @returns {string} text that only equal expressions share
   */
  spell(id) {
    const { op, index, field, of = [] } = this.graph.exprs[id];
    if (op === "let") return `let ${of[0]}`;
    return op === "number" ? String(this.values[index]) : `${op} ${index} ${field} (${of.map((x) => this.spell(x))})`;
  }

  /** @param {Test} test what it asks of is its left side, or else the gap between its sides */
  subject({ left, right }) {
    return this.isConstant(right) ? this.spell(left) : `${this.spell(left)} - ${this.spell(right)}`;
  }

  /** @param {Test} test */
  limit({ right }) {
    return right >= 0 && this.isConstant(right) ? this.scope.value(right) : 0;
  }

  /**
   * @param {Test} test
   * @returns {number[]} a value of its subject for each way in which all tests of that can come out
   */
  samples(test) {
    const { min = -Infinity, max = Infinity, whole, optional } = test.domain ?? {};
    const cuts = [...new Set([min, max, ...(this.cuts.get(this.subject(test)) ?? [])])].filter(Number.isFinite);
    cuts.sort((a, b) => a - b);
    const near = cuts.flatMap((cut, i) => {
      if (whole) return [Math.ceil(cut) - 1, Math.round(cut), Math.floor(cut) + 1];
      return [cut, (cut + (cuts[i + 1] ?? cut)) / 2];
    });
    const values = [-Number.MAX_VALUE, ...near, Number.MAX_VALUE].filter((x) => x >= min && x <= max);
    return optional ? [...values, NaN] : values;
  }

  /**
   * @param {number} id a test
   * @param {boolean} answer
   * @param {Box[]} boxes
   * @returns {Box[]} the parts of the boxes in which the test gives that answer
   */
  where(id, answer, boxes) {
    const test = this.graph.tests[id];
    const { op, of = [] } = test;
    if (boxes.length > mostBoxes) boxes = [new Map()];
    if (op === "not") return this.where(of[0], !answer, boxes);
    if (op === (answer ? "and" : "or")) return of.reduce((left, part) => this.where(part, answer, left), boxes);
    if (of.length > 0) return of.flatMap((part) => this.where(part, answer, boxes));
    const [key, limit, samples] = [this.subject(test), this.limit(test), this.samples(test)];
    return boxes.flatMap((box) => {
      const left = (box.get(key) ?? samples).filter((x) => passes(test, x, limit) === answer);
      return left.length > 0 ? [new Map(box).set(key, left)] : [];
    });
  }

  /** @returns {Set<number>} the sources that some inputs lead to, from the top of the tree */
  sources() {
    const { choices, roots } = this.graph;
    const boxesAt = choices.map(() => /** @type {Box[]} */ ([]));
    /** @type {number[]} */
    const places = [];
    /**
     * @param {Way} way
     * @param {Box[]} boxes
     */
    const go = (way, boxes) => {
      if (boxes.length > 0) places.push(way.place);
      boxesAt[way.to].push(...boxes);
      if (boxesAt[way.to].length > mostBoxes) boxesAt[way.to] = [new Map()];
    };
    roots.forEach((root) => go(root, [new Map()]));
    choices.forEach(({ test, ways = [], place }, id) => {
      if (boxesAt[id].length === 0) return;
      places.push(place);
      ways.forEach((way, i) => {
        if (test >= 0) go(way, this.where(test, i === 0, boxesAt[id]));
        else if ((way.weight ?? this.values[way.number]) > 0) go(way, boxesAt[id]);
      });
    });
    return sourcesTo(this.graph, places);
  }

  /**
   * @param {Test} test
   * @returns {string} a warning if its limit is outside the values that it asks of, or ""
   */
  outOfRange(test) {
    const { name, min = -Infinity, max = Infinity } = test.domain ?? {};
    const limit = this.limit(test);
    if (test.right < 0 || !this.isConstant(test.right) || !(limit < min || limit > max)) return "";
    return limit < min ? `${name} is never below ${short(min)}` : `${name} is never above ${short(max)}`;
  }
}
