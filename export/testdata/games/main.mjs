// The game that game_test.go describes.
import assert from "node:assert";
import * as guard from "./guard.mjs";

const floats = new Float32Array([0.3, 0.7]);
const distances = [guard.fromFloat32(floats[0]), guard.fromFloat32(floats[1]), 0.5, null, 2, 0.1 + 0.2, 1.25e-7];
const enemies = [guard.EnemyValue.Orc, "cave, troll", "=boss", undefined, "(other)"];
const results = ["running", "success", guard.Result.Running, "failure", "success"];
let agent = guard.newAgent(42);
let text = guard.LOG_HEADER;
const steps = new Set();
for (let i = 0; i < 300; i++) {
  if (i === 100) {
    const saved = JSON.stringify(agent);
    guard.tick(agent, {}, "failure", 9);
    agent = JSON.parse(saved);
  }
  if (i === 200) agent = { ...guard.newAgentIn(guard.State.Alert, 5), brain: "another" };
  if (i === 250) agent = { ...guard.newAgentIn("alert", -7), version: 0 };
  const result = results[i % 5];
  const inputs = {
    distance: distances[Math.floor(i / 4) % 7],
    armed: i % 3 !== 0,
    friendly: i % 7 < 2 ? i % 7 === 0 : null,
    enemy: enemies[Math.floor(i / 6) % 5],
    previousAction: guard.previousAction(agent, result),
  };
  const step = guard.tick(agent, inputs, result, 0.25);
  steps.add(step);
  text += guard.logRow(1, 7, inputs, result, 0.25, step.action, step.started, agent.state);
}
assert.strictEqual(guard.decide({}), guard.Action.Patrol);
assert(steps.size <= 2 * Object.keys(guard.Action).length + 1, "a tick makes an object");
process.stdout.write(text);
