// The game that tuning_test.go describes.
import { readFileSync } from "node:fs";
import * as raider from "./raider.mjs";

for (const text of readFileSync("tunings.txt", "utf8").split("|")) {
  /** @type {raider.Tuning} */
  let tuning;
  try {
    tuning = raider.parseTuning(text);
  } catch (error) {
    console.log(`> ${/** @type {Error} */ (error).message}`);
    continue;
  }
  const agent = raider.newAgent(3);
  let line = ">";
  for (let i = 0; i < 40; i++) {
    const { action } = raider.tick(agent, { hp: (i * 7) % 100, maxHp: 100 }, "success", 0.25, tuning);
    for (let j = 0; j < agent.instantCount; j++) line += ` ${raider.instantAt(agent, j)}`;
    line += ` ${action ?? ""};`;
  }
  console.log(line);
}
