// The game that saved_test.go describes. Agents are saved as JSON.
import { readFileSync } from "node:fs";
import * as keeper from "./keeper.mjs";

/** @type {keeper.Result[]} */
const results = ["running", "success", "running", "failure", "running", "success", "running"];
for (const [n, line] of readFileSync("agents.txt", "utf8").trim().split("\n").entries()) {
  /** @type {keeper.Agent} */
  const agent = JSON.parse(line);
  for (let i = 3 * n; i < 3 * n + 30; i++) {
    const inputs = { x: (Math.floor(i / 2) * 7) % 11, previousAction: keeper.previousAction(agent, results[i % 7]) };
    const { action, started } = keeper.tick(agent, inputs, results[i % 7], 0.25);
    console.log(`tick ${i} ${action ?? ""} ${started}`);
  }
}
