// The game that saved_test.go describes. Agents are saved as JSON.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"

	"game/keeper"
)

func main() {
	results := []keeper.Result{keeper.ResultRunning, keeper.ResultSuccess, keeper.ResultRunning, keeper.ResultFailure, keeper.ResultRunning, keeper.ResultSuccess, keeper.ResultRunning}
	file, _ := os.Open("agents.txt")
	for lines, start := bufio.NewScanner(file), 0; lines.Scan(); start += 3 {
		var agent keeper.Agent
		if err := json.Unmarshal(lines.Bytes(), &agent); err != nil {
			panic(err)
		}
		for i := start; i < start+30; i++ {
			inputs := keeper.Inputs{X: float64(i / 2 * 7 % 11), PreviousAction: keeper.PreviousAction(&agent, results[i%7])}
			step := keeper.Tick(&agent, &inputs, results[i%7], 0.25)
			fmt.Printf("tick %d %s %t\n", i, step.Action, step.Started)
		}
	}
}
