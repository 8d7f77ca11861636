// Plays trees in the real library, in a world of dice. It reads a JSON list of cases,
// and writes for each what the tree did and what the recorder logged.
import { readFileSync } from "node:fs";
import { BehaviourTree, State, convertMDSLToJSON } from "mistreevous";
import { record } from "../../internal/mistreevous/recorder.mjs";

/**
 * @typedef {object} Case
 * @property {string} mdsl It calls conditions C0, C1..., actions A0, A1... and instant actions S0, S1...
 * @property {number} ticks
 * @property {number} dt
 * @property {number} roll What the library's dice always give, or -1 for real dice.
 * @property {boolean} hasty Whether an action may end on the tick that starts it.
 *
 * @typedef {{ type: string, name: string, state: string, children?: Details[] }} Details
 */

/** @param {Details} node @returns {string[]} */
function runningActions(node) {
  if (node.state !== State.RUNNING) return [];
  return node.type === "action" ? [node.name] : (node.children ?? []).flatMap(runningActions);
}

let seed = 1;
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

/** @param {Case} c */
function play(c) {
  /** @type {Record<string, boolean>} */
  const truth = {};
  /** @type {string[]} */
  let before = [];
  let tick = { inputs: {}, result: "running", action: "", steps: /** @type {string[]} */ ([]) };
  /** @type {Record<string, (...args: unknown[]) => boolean | typeof State.RUNNING | typeof State.SUCCEEDED | typeof State.FAILED>} */
  const agent = {};
  for (const name of new Set(c.mdsl.match(/\b[CAS]\d+\b/g))) {
    if (name[0] === "C") truth[name] = true;
    agent[name] = (...args) => {
      if (name[0] === "C") return truth[name] !== (args[0] === -1.5);
      if (name[0] === "S") {
        tick.steps.push(name);
        return State.SUCCEEDED;
      }
      if ((!c.hasty && !before.includes(name)) || random() < 0.6) return State.RUNNING;
      before = [];
      tick.result = random() < 0.7 ? "success" : "failure";
      return tick.result === "success" ? State.SUCCEEDED : State.FAILED;
    };
  }
  const tree = new BehaviourTree(c.mdsl, agent, { getDeltaTime: () => c.dt, random: c.roll < 0 ? random : () => c.roll });
  /** @type {unknown[]} */
  const log = [];
  const step = record(tree, (line) => log.push(JSON.parse(line)));
  const ticks = [];
  for (let i = 0; i < c.ticks; i++) {
    for (const name in truth) if (random() < 0.2) truth[name] = !truth[name];
    tick = { inputs: { ...truth }, result: "running", action: "", steps: [] };
    step(c.dt);
    before = runningActions(tree.getTreeNodeDetails());
    ticks.push({ ...tick, action: before[0] ?? "" });
  }
  return { json: JSON.stringify(convertMDSLToJSON(c.mdsl), null, 1), ticks, log };
}

process.stdout.write(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(play)));
