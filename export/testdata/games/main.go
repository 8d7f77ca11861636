// The game that game_test.go describes.
package main

import (
	"encoding/json"
	"fmt"
	"testing"

	"game/guard"
)

func main() {
	distances := []float64{guard.FromFloat32(0.3), guard.FromFloat32(0.7), 0.5, guard.Missing(), 2, 0.30000000000000004, 1.25e-7}
	enemies := []string{"orc", "cave, troll", "=boss", "", "(other)"}
	results := []guard.Result{guard.ResultRunning, guard.ResultSuccess, guard.ResultRunning, guard.ResultFailure, guard.ResultSuccess}
	agent, inputs := guard.NewAgent(42), guard.NewInputs()
	fmt.Print(guard.LogHeader)
	for i := 0; i < 300; i++ {
		switch i {
		case 100:
			saved, _ := json.Marshal(agent)
			guard.Tick(&agent, &inputs, guard.ResultFailure, 9)
			_ = json.Unmarshal(saved, &agent)
		case 200:
			agent = guard.NewAgentIn(guard.StateAlert, 5)
			agent.Brain++
		case 250:
			agent = guard.NewAgentIn(guard.StateAlert, -7)
			agent.Version++
		}
		result := results[i%5]
		inputs.Distance, inputs.Armed, inputs.Friendly = distances[i/4%7], i%3 != 0, guard.FlagMissing
		if i%7 < 2 {
			inputs.Friendly = guard.FlagOf(i%7 == 0)
		}
		inputs.Enemy = guard.ParseEnemyValue(enemies[i/6%5])
		inputs.PreviousAction = guard.PreviousAction(&agent, result)
		step := guard.Tick(&agent, &inputs, result, 0.25)
		fmt.Print(guard.LogRow(1, 7, &inputs, result, 0.25, step.Action, step.Started, agent.State))
	}
	if guard.Decide(&guard.Inputs{Distance: 5}) != guard.ActionPatrol {
		panic("Decide")
	}
	if testing.AllocsPerRun(100, func() {
		inputs.Distance = guard.FromFloat32(0.3)
		guard.Tick(&agent, &inputs, guard.ResultSuccess, 0.25)
		guard.Decide(&inputs)
	}) != 0 {
		panic("a tick allocates")
	}
}
