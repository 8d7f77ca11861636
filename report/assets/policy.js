// A brain's policy on given inputs, as runtime.Brain.Odds works it out, with
// the lines that lead there. The types are those of the shared runtime format.

/**
 * @typedef {{value: number}} Amount
 * @typedef {{op: string, input?: string, number?: Amount, values?: string[], of?: Test[]}} Test
 * @typedef {{test?: Test, weight?: number, body: TreeNode, line?: number}} Branch
 * @typedef {{kind: string, name?: string, test?: Test, seconds?: Amount, max_seconds?: Amount,
 *   branches?: Branch[], children?: TreeNode[], line?: number}} TreeNode
 * @typedef {{to: string, if?: Test, after?: Amount, done?: boolean, line?: number}} Transition
 * @typedef {{name: string, body: TreeNode, fallback?: TreeNode, transitions?: Transition[], line?: number}} Tree
 * @typedef {{trees?: Tree[], states?: Tree[]}} Brain
 *
 * @typedef {Map<string, number | string>} Values by input: a number, a bool as 0 or 1, or an
 *   enum's value. A missing input has no entry.
 * @typedef {{won: number, lost: number}} Ended the shares of agents that succeed and fail at once
 */

/** Sends fresh agents through one brain, and keeps where they stop. */
class Policy {
  /**
   * @param {Brain} brain
   * @param {string} stateName any name that the brain lacks means its entry
   * @param {Values} values
   */
  constructor(brain, stateName, values) {
    this.values = values;
    this.trees = new Map((brain.trees ?? []).map((t) => [t.name, t]));
    /** @type {Map<string | null, number>} the odds of each action; null is no action */
    this.odds = new Map();
    /** @type {Set<number | undefined>} the lines that some agent went through */
    this.lines = new Set();

    const states = brain.states ?? brain.trees ?? [];
    /** @param {string} name */
    const named = (name) => brain.states?.find((s) => s.name === name) ?? states[0];
    let state = named(stateName);
    this.lines.add(state.line);
    const exits = state.transitions ?? [];
    const exit = exits.find((t) => (t.if ? this.holds(t.if) : t.after && Policy.instant(t.after)));
    if (exit) {
      this.lines.add(exit.line);
      state = named(exit.to);
    }
    let ended = this.tree(state, 1);
    const done = exits.find((t) => t.done);
    if (!exit && done && ended.won + ended.lost > 0) {
      this.lines.add(done.line);
      ended = this.tree(named(done.to), ended.won + ended.lost);
    }
    this.stop(null, ended.won + ended.lost);
  }

  /** @param {Amount} seconds whether this rounds to no microseconds */
  static instant(seconds) {
    return seconds.value * 1e6 + 0.5 < 1;
  }

  /**
   * @param {Test} test
   * @returns {boolean}
   */
  holds(test) {
    const of = test.of ?? [];
    const value = this.values.get(test.input ?? "");
    const x = Number(value ?? NaN);
    const limit = test.number?.value ?? NaN;
    switch (test.op) {
      case "not": return !this.holds(of[0]);
      case "and": return of.every((t) => this.holds(t));
      case "or": return of.some((t) => this.holds(t));
      case "missing": return value === undefined;
      case "in": return value !== undefined && (test.values ?? []).includes(String(value));
      case "true": return x === 1;
      case "<": return x < limit;
      case "<=": return x <= limit;
      case ">": return x > limit;
      case ">=": return x >= limit;
      default: return x === limit;
    }
  }

  /**
   * @param {string | null} action
   * @param {number} share
   * @returns {Ended}
   */
  stop(action, share) {
    if (share > 0) this.odds.set(action, (this.odds.get(action) ?? 0) + share);
    return { won: 0, lost: 0 };
  }

  /**
   * @param {Tree} tree
   * @param {number} share
   * @returns {Ended}
   */
  tree(tree, share) {
    this.lines.add(tree.line);
    return this.inOrder(tree.fallback ? [tree.body, tree.fallback] : [tree.body], "lost", share);
  }

  /**
   * @param {TreeNode} node
   * @param {number} share of all agents, that enter the node
   * @returns {Ended}
   */
  run(node, share) {
    const won = { won: share, lost: 0 };
    const lost = { won: 0, lost: share };
    const children = node.children ?? [];
    if (node.kind === "if") {
      const branch = node.branches?.find((b) => !b.test || this.holds(b.test));
      if (!branch) return lost;
      this.lines.add(branch.line);
      return this.run(branch.body, share);
    }
    // A sequence that is only a block may share its line with an "if".
    if (node.kind !== "sequence" || node.line !== children[0]?.line) this.lines.add(node.line);
    const time = node.max_seconds ?? node.seconds;
    const instant = time !== undefined && Policy.instant(time);
    switch (node.kind) {
      case "action": return this.stop(node.name ?? null, share);
      case "use": return this.tree(/** @type {Tree} */ (this.trees.get(node.name ?? "")), share);
      case "check": return node.test && this.holds(node.test) ? won : lost;
      case "pass": return won;
      case "random": return this.roll(node.branches ?? [], share);
      case "sequence": return this.inOrder(children, "won", share);
      case "selector":
      case "priority": return this.inOrder(children, "lost", share);
      case "wait": return instant ? won : this.stop(null, share);
      case "timeout": return instant ? lost : this.run(children[0], share);
      case "cooldown": return this.run(children[0], share);
      case "invert":
      case "until_fail": {
        const child = this.run(children[0], share);
        if (node.kind === "invert") return { won: child.lost, lost: child.won };
        this.stop(null, child.won);
        return { won: child.lost, lost: 0 };
      }
      default: return lost;
    }
  }

  /**
   * @param {Branch[]} branches
   * @param {number} share
   * @returns {Ended}
   */
  roll(branches, share) {
    const total = branches.reduce((sum, b) => sum + (b.weight ?? 0), 0);
    const ended = { won: 0, lost: 0 };
    for (const branch of branches) {
      if (!branch.weight) continue;
      this.lines.add(branch.line);
      const child = this.run(branch.body, (share * branch.weight) / total);
      ended.won += child.won;
      ended.lost += child.lost;
    }
    return ended;
  }

  /**
   * @param {TreeNode[]} children
   * @param {keyof Ended} goOn how a child must end for the next to run
   * @param {number} share
   * @returns {Ended}
   */
  inOrder(children, goOn, share) {
    const ended = { won: 0, lost: 0 };
    const halt = goOn === "won" ? "lost" : "won";
    ended[goOn] = share;
    for (const node of children) {
      if (ended[goOn] === 0) break;
      const child = this.run(node, ended[goOn]);
      ended[halt] += child[halt];
      ended[goOn] = child[goOn];
    }
    return ended;
  }
}
