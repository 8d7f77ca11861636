package design_test

import (
	"bytes"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/testkit/shareddata"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

// folder writes files, given as names and texts in turn, and returns where.
func folder(t testing.TB, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// tryOpen opens the first of some files, with the one named "map" as its map.
func tryOpen(t testing.TB, files ...string) (*design.File, error) {
	t.Helper()
	dir, opts := folder(t, files...), design.Options{}
	if _, err := os.Stat(filepath.Join(dir, "map")); err == nil {
		opts.Map = filepath.Join(dir, "map")
	}
	return design.Open(filepath.Join(dir, files[0]), opts)
}

func open(t testing.TB, files ...string) *design.File {
	t.Helper()
	f, err := tryOpen(t, files...)
	if err != nil {
		t.Fatalf("%v\n%s", err, files[1])
	}
	return f
}

// body returns the first tree as .tree text, without its heading and indentation.
func body(f *design.File) string {
	_, text, _ := strings.Cut(string(design.Print(f.Brain)), "\ntree ")
	_, text, _ = strings.Cut(text, "\n")
	text, _, _ = strings.Cut(text, "\nsettings ")
	return strings.TrimSpace(strings.ReplaceAll(text, "\n  ", "\n"))
}

// loaded returns the brain with dice that always give their first choice, or their last.
func loaded(t *testing.T, b *runtime.Brain, last bool) *runtime.Brain {
	t.Helper()
	def := b.Definition()
	def.Walk(runtime.Visitor{Node: func(n *runtime.Node) {
		if last && n.MaxSeconds != nil {
			n.Seconds = n.MaxSeconds
		}
		if last && n.MaxCount != nil {
			n.Count = n.MaxCount
		}
		if n.MaxSeconds, n.MaxCount = nil, nil; n.Kind == runtime.KindRandom && last {
			n.Branches = n.Branches[len(n.Branches)-1:]
		} else if n.Kind == runtime.KindRandom {
			n.Branches = n.Branches[:1]
		}
	}})
	b, err := runtime.New(def)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

var results = map[string]runtime.Result{"running": runtime.Running, "success": runtime.Success, "failure": runtime.Failure}

// A logRow is a row as the recorders write it.
type logRow map[string]any

// replay ticks a brain through a recorder's log, and returns the first row that it
// does not play, or -1.
func replay(b *runtime.Brain, log []logRow) (int, runtime.Step) {
	agent, declared := b.NewAgent(1), b.Definition().Inputs
	for i, row := range log {
		result, _ := row["result"].(string)
		dt, _ := row["dt"].(float64)
		if step := b.Tick(&agent, inputsOf(declared, row), results[result], dt); step.Action != row["action"] || step.Started != row["started"] {
			return i, step
		}
	}
	return -1, runtime.Step{}
}

func inputsOf(declared []runtime.Input, row logRow) (in runtime.Inputs) {
	for _, d := range declared {
		x := math.NaN()
		switch v := row[d.Name].(type) {
		case bool:
			x = map[bool]float64{true: 1}[v]
		case float64:
			x = v
		case string:
			x = float64(slices.Index(d.Values, v))
		}
		in = append(in, x)
	}
	return in
}

// retuned returns the file with each number that equals from set to to.
func retuned(t *testing.T, f *design.File, fromTo ...float64) design.Rewritten {
	t.Helper()
	lowered := lowering.Of(f.Brain)
	values := slices.Clone(lowered.Values)
	for i := 0; i < len(fromTo); i += 2 {
		at := slices.Index(lowered.Values, fromTo[i])
		for at >= 0 && values[at] != fromTo[i] { // the next of that value
			at += 1 + slices.Index(lowered.Values[at+1:], fromTo[i])
		}
		if at < 0 {
			t.Fatalf("no %v among %v", fromTo[i], lowered.Values)
		}
		values[at] = fromTo[i+1]
	}
	r, err := f.Rewrite(lowered.WithValues(values))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

type faultCase struct {
	files      []string
	want, hint string
}

func checkFaults(t *testing.T, cases []faultCase) {
	t.Helper()
	for _, c := range cases {
		if _, err := tryOpen(t, c.files...); err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(hint.Of(err), c.hint) {
			t.Errorf("%.300q\ngot  %v (%s)\nwant %s (%s)", c.files, err, hint.Of(err), c.want, c.hint)
		}
	}
}

// checkImport is what must hold of any file that opens as an editor's tree.
func checkImport(t *testing.T, f *design.File) {
	t.Helper()
	if again, err := design.Parse("printed", design.Print(f.Brain)); err != nil || again.Hash() != f.Brain.Hash() ||
		len(again.Definition().Approximated) != len(f.Brain.Definition().Approximated) {
		t.Fatalf("%v: does not read back from\n%s", err, design.Print(f.Brain))
	}
	if r, err := f.Rewrite(f.Brain.Definition()); err != nil || !bytes.Equal(r.Source, f.Source) {
		t.Fatalf("rewriting nothing changed it: %v", err)
	}
	if _, err := f.Recorder(); (err != nil) != (f.Format == design.FormatBehaviorDesigner) {
		t.Fatal(err)
	}
}

func TestPublicTrees(t *testing.T) {
	count := 0
	err := filepath.WalkDir(shareddata.Path(t, "trees"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		f, err := design.Open(path, design.Options{})
		if err != nil {
			return err
		}
		count++
		checkImport(t, f)
		design.Check(f.Brain)
		if approximated := f.Brain.Definition().Approximated; f.Format == design.FormatLimboAI && len(approximated) > 2 {
			t.Errorf("%s: %+v", path, approximated)
		}
		// The starter map says what has been assumed, so it changes nothing.
		starter, _ := f.StarterMap()
		mapped, err := design.Open(path, design.Options{Map: filepath.Join(folder(t, "map", string(starter)), "map")})
		if err != nil || mapped.Brain.Hash() != f.Brain.Hash() {
			t.Errorf("%s: another brain, or %v, with\n%s", path, err, starter)
		}
		return nil
	})
	if err != nil || count < 40 {
		t.Errorf("%d trees, %v", count, err)
	}
}

func FuzzImport(f *testing.F) {
	for _, name := range []string{"sentry.mdsl", "sentry.tres", "sentry.tscn"} {
		text, _ := os.ReadFile("../data/" + name)
		leaves, _ := os.ReadFile("../data/sentry.map")
		f.Add(string(text), string(leaves))
	}
	f.Add(`{"type":"root","child":{"type":"lotto","children":[{"type":"wait","duration":[1,2],"while":{"call":"C","args":[{"$":"x"},2]}}]}}`, "C(a, b) = a < b")
	for seed := range uint64(4) {
		f.Add(randomMDSL(seed, false), "S0 = do")
	}
	for _, c := range limboCases {
		f.Add(limbo(c.tasks), "")
	}
	for _, c := range beehaveCases {
		f.Add(beehave(c.nodes), "")
	}
	for _, c := range designerCases {
		f.Add(externalTree(c.tasks), "")
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text, leaves string) {
		path, opts := filepath.Join(dir, "t"), design.Options{Map: filepath.Join(dir, "map")}
		if err := errors.Join(os.WriteFile(path, []byte(text), 0o600), os.WriteFile(opts.Map, []byte(leaves), 0o600)); err != nil {
			t.Fatal(err)
		}
		if file, err := design.Open(path, opts); err == nil && file.Format.IsEditor() {
			checkImport(t, file)
		}
	})
}
