package runtime_test

import (
	"fmt"
	"log"
	"os"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/runtime"
)

// chaserJSON stands for the file that "learn export --to json" writes.
func chaserJSON() []byte {
	brain, err := design.Load("../data/chaser.tree")
	if err != nil {
		log.Fatal(err)
	}
	return brain.JSON()
}

// A small game: two enemies share a brain, their actions go through the action
// manager, and every frame goes into a log that "learn train" reads.
func Example_gameLoop() {
	brain, err := runtime.Parse(chaserJSON())
	if err != nil {
		log.Fatal(err)
	}
	distance, err := brain.NumberKey("distance")
	if err != nil {
		log.Fatal(err)
	}
	recorder, err := brain.NewRecorder(os.Stdout)
	if err != nil {
		log.Fatal(err)
	}

	type enemy struct {
		*runtime.Controller
		board    *runtime.Blackboard
		position float64
		doing    runtime.Ticket
		left     float64 // seconds of that action
	}
	world := brain.NewBlackboard()
	enemies := []*enemy{
		{Controller: brain.NewController(1), board: world.ForAgent(), position: 60},
		{Controller: brain.NewController(2), board: world.ForAgent(), position: 120},
	}

	const dt = 0.5
	for player := 0.0; player < 45; player += 30 * dt {
		for id, e := range enemies {
			distance.Set(e.board, e.position-player)
			for _, event := range e.Update(e.board.Inputs(), dt) {
				if event.Kind == runtime.Started {
					e.doing, e.left = event.Ticket, 1 // begin event.Action's animation
				}
			}
			if err := recorder.Record(e.Row(1, id)); err != nil {
				log.Fatal(err)
			}
			if e.left -= dt; e.left <= 0 {
				e.Finish(e.doing, runtime.Success)
			}
		}
	}
	if err := recorder.Flush(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// episode,agent,dt,result,distance,started,action
	// 1,0,0.5,running,60,true,chase
	// 1,1,0.5,running,120,true,wander
	// 1,0,0.5,running,45,false,chase
	// 1,1,0.5,running,105,false,wander
	// 1,0,0.5,success,30,true,chase
	// 1,1,0.5,success,90,true,chase
}

func ExampleBrain_Explain() {
	brain, err := runtime.Parse(chaserJSON())
	if err != nil {
		log.Fatal(err)
	}
	agent := brain.NewAgent(0)
	_, reasons := brain.Explain(&agent, runtime.Inputs{140}, runtime.Running, 0)
	for _, r := range reasons {
		fmt.Println(r)
	}
	// Output:
	// line 6: distance < 100? no, distance is 140
	// line 7: do wander
}
