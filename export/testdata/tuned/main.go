// The game that tuning_test.go describes.
package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"game/raider"
)

func main() {
	texts, _ := os.ReadFile("tunings.txt")
	for _, text := range strings.Split(string(texts), "|") {
		tuning, err := raider.ParseTuning(text)
		if err != nil {
			fmt.Println("> " + err.Error())
			continue
		}
		agent, line := raider.NewAgent(3), ">"
		for i := 0; i < 40; i++ {
			inputs := raider.Inputs{Hp: float64(i * 7 % 100), MaxHp: 100}
			step := raider.TickWith(&agent, &inputs, raider.ResultSuccess, 0.25, tuning)
			for j := 0; j < agent.InstantCount; j++ {
				line += " " + raider.InstantAt(&agent, j).String()
			}
			line += " " + step.Action.String() + ";"
		}
		fmt.Println(line)
		if testing.AllocsPerRun(20, func() { raider.TickWith(&agent, &raider.Inputs{Hp: 1, MaxHp: 1}, raider.ResultSuccess, 1, tuning) }) != 0 {
			panic("a tick allocates")
		}
	}
}
