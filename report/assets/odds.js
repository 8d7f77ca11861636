// A brain's first-action odds. The graph comes worked out from the program that
// wrote the page (see graph.go), so this only follows it.

/**
 * @typedef {{to: number, place: number, number: number, weight?: number}} Way
 *   Its weight is the value of `number`, unless that is -1.
 * @typedef {{test: number, ways?: Way[], action?: string, place: number}} Choice
 *   With a test, the ways are for yes and no. Without ways, agents stop here.
 * @typedef {{after: number, sources?: number[]}} Place
 *   An agent that is here has passed its sources, and the place `after`. Each node has the place of its number.
 * @typedef {{name: string, expr: number, list?: string, words?: string[]}} Let
 *   A pick has its `list`, and a bool has `words` for its values.
 * @typedef {{roots: Way[], choices: Choice[], places: Place[], tests: Test[], exprs: Expr[],
 *   scans: Scan[], lets: Let[], readings: Reading[], values: number[]}} Graph
 * @typedef {{odds: Map<string | null, number>, places: number[]}} Policy
 *   The odds of each action, null being none, and the places that agents came to. The likeliest end is first.
 */

/**
 * @param {Graph} graph
 * @param {Iterable<number>} places
 * @returns {Set<number>} the sources on the way to those places, from the first place backwards
 */
function sourcesTo(graph, places) {
  /** @type {Set<number>} */
  const passed = new Set();
  for (let place of places) {
    for (; place >= 0 && !passed.has(place); place = graph.places[place].after) passed.add(place);
  }
  return new Set([...passed].flatMap((place) => [...(graph.places[place].sources ?? [])].reverse()));
}

/**
 * Sends agents through a graph.
 * @param {Scope} scope
 * @param {number} state is the position of a root
 * @returns {Policy}
 */
function policyOf(scope, state) {
  const { graph, values } = scope;
  const shares = new Float64Array(graph.choices.length);
  /** @type {Policy} */
  const { odds, places } = { odds: new Map(), places: [] };
  let likeliest = { place: -1, share: 0 };
  /**
   * @param {Way} way
   * @param {number} share
   */
  const go = (way, share) => {
    if (share > 0) places.push(way.place);
    shares[way.to] += share;
  };
  go(graph.roots[state], 1);
  // Choices lead only to later ones.
  graph.choices.forEach(({ test, ways, action = null, place }, id) => {
    const share = shares[id];
    if (share === 0) return;
    places.push(place);
    if (!ways) {
      odds.set(action, (odds.get(action) ?? 0) + share);
      if (share > likeliest.share) likeliest = { place, share };
    } else if (test >= 0) {
      go(ways[scope.holds(test) ? 0 : 1], share);
    } else {
      const weights = ways.map((way) => way.weight ?? values[way.number]);
      const total = weights.reduce((sum, weight) => sum + weight, 0);
      ways.forEach((way, i) => go(way, total > 0 ? (share * weights[i]) / total : 0));
    }
  });
  return { odds, places: [likeliest.place, ...places.reverse()] };
}
