package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/playtree/playtree/internal/testkit/shareddata"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"learn": main})
}

// TestScripts runs testdata/*.txtar. A script has $DATA, the project's
// examples; $PLAY, a short playtest of the Bandit; $SHARED, the public logs,
// behind "[!shared] skip"; and "status N ARGS...", which runs learn and requires
// that exit status.
func TestScripts(t *testing.T) {
	root := shareddata.Root(t)
	shared, absent := shareddata.Dir(t)
	play := shortPlaytest(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("DATA", filepath.Join(root, "data"))
			env.Setenv("PLAY", play)
			env.Setenv("SHARED", shared)
			env.Setenv("GOGC", "400") // these runs are small
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "shared" {
				return false, os.ErrInvalid
			}
			if shareddata.Required() {
				return true, absent
			}
			return absent == nil, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": checkStatus},
	})
}

// shortPlaytest returns a log of the first episodes of data/bandit_playtest.csv, which show its three findings.
func shortPlaytest(t *testing.T) string {
	whole := mustRead(t, filepath.Join(shareddata.Root(t), "data", "bandit_playtest.csv"))
	return saved(t, "playtest.csv", whole[:bytes.Index(whole, []byte("\n13,"))+1])
}

func checkStatus(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	if err := ts.Exec("learn", args[1:]...); err != nil {
		exit, ok := err.(interface{ ExitCode() int })
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}
