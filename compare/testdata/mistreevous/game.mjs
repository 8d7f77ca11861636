// Plays trees in the real library, in a simulated game whose actions change what the
// conditions ask. It reads a JSON list of trees, and writes a list of the recorder's logs.
import { readFileSync } from "node:fs";
import { BehaviourTree, State } from "mistreevous";
import { record } from "../../../design/internal/mistreevous/recorder.mjs";

const EPISODES = 2;
const FRAMES = 900;
const DT = 1 / 30;

let seed = 1;
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

/**
 * Returns an action that ends on its last frame, or goes on from where it was cut off.
 * @param {number} frames
 * @param {() => boolean} end Does its work, and says whether that succeeded.
 */
function lasting(frames, end) {
  let left = frames;
  return () => {
    if (--left > 0) return State.RUNNING;
    left = frames;
    return end() ? State.SUCCEEDED : State.FAILED;
  };
}

/** @param {string} mdsl */
function play(mdsl) {
  let log = "";
  seed = 12345;
  for (let episode = 1; episode <= EPISODES; episode++) {
    const me = { hp: 100, ammo: 3, distance: 8 };
    const agent = {
      HpBelow: (/** @type {number} */ limit) => me.hp < limit,
      Within: (/** @type {number} */ reach) => me.distance < reach,
      HasAmmo: () => me.ammo > 0,
      Aim: lasting(1, () => true),
      Shoot: lasting(1, () => (me.ammo = Math.max(0, me.ammo - 1)) >= 0),
      Blink: lasting(1, () => (me.distance = Math.round(1600 * random()) / 100) >= 0),
      Reload: lasting(12, () => (me.ammo = 3) > 0),
      Heal: lasting(15, () => (me.hp = 100) > 0),
      Walk: lasting(6, () => random() < 0.8),
    };
    const tree = new BehaviourTree(mdsl, agent, { getDeltaTime: () => DT, random });
    const step = record(tree, (line) => (log += line), { episode, values: () => ({ ...me }) });
    for (let frame = 0; frame < FRAMES; frame++) {
      me.distance = Math.round(100 * Math.min(16, Math.abs(me.distance + 2 * random() - 1))) / 100;
      if (random() < 0.04) me.hp = Math.max(1, me.hp - Math.floor(30 * random()));
      if (random() < 0.01) me.ammo++;
      step(DT);
    }
  }
  return log;
}

process.stdout.write(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(play)));
