// A small game, in which the real library plays the sentry's tree on standard input
// against a raider who comes and goes. It writes the recorder's log.
import { readFileSync } from "node:fs";
import { BehaviourTree, State } from "mistreevous";
import { record } from "../../internal/mistreevous/recorder.mjs";

let seed = 7;
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

class Sentry {
  hp = 100;
  distance = 12;
  dt = 0;
  pace = 0;
  /** @type {Map<string, number>} The seconds that each timed action has run for. */
  timers = new Map();

  /** @param {string} name @param {number} seconds */
  timed(name, seconds) {
    const elapsed = (this.timers.get(name) ?? 0) + this.dt;
    this.timers.set(name, elapsed < seconds ? elapsed : 0);
    return elapsed < seconds ? State.RUNNING : State.SUCCEEDED;
  }

  /** @param {number} speed */
  move(speed) {
    this.distance = Math.max(0.3, this.distance + speed * this.dt);
    return State.RUNNING;
  }

  /** @param {number} share */
  HealthBelow(share) { return this.hp / 100 < share; }
  /** @param {number} reach */
  EnemyWithin(reach) { return this.distance < reach; }
  SeesEnemy() { return this.distance < 10; }
  Face() { return State.SUCCEEDED; }
  Jab() { return this.timed("jab", 0.3); }
  Thrust() { return this.timed("thrust", 0.5); }
  Parry() { return this.timed("parry", 0.4); }
  Approach() { return this.move(-2); }
  Retreat() { return random() < 0.05 ? State.SUCCEEDED : this.move(1.5); }
  Patrol() { return this.timed("patrol", 2); }

  Bandage() {
    this.hp = Math.min(100, this.hp + 25 * this.dt);
    return this.timed("bandage", 1.5);
  }

  /** The raider's turn, and the start of a frame of uneven length. */
  frame() {
    this.dt = 0.04 + 0.02 * random();
    if (random() < 0.04) this.pace = 7 * random() - 3;
    this.move(this.distance > 14 ? -3 : this.pace);
    if (this.distance < 3 && random() < 0.05) this.hp = Math.max(1, this.hp - 12 * random());
  }
}

const mdsl = readFileSync(0, "utf8");
/** @type {string[]} */
const lines = [];
for (let episode = 1; episode <= 12; episode++) {
  const sentry = new Sentry();
  // The library's type for an agent wants an index signature.
  const tree = new BehaviourTree(mdsl, /** @type {never} */ (sentry), { random, getDeltaTime: () => sentry.dt });
  const step = record(tree, (line) => lines.push(line), { episode, values: () => ({ hp: sentry.hp, max_hp: 100, distance: sentry.distance }) });
  for (let frame = 0; frame < 2000; frame++) {
    sentry.frame();
    step(sentry.dt);
  }
}
process.stdout.write(lines.join(""));
