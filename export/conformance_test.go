package export

import (
	"bytes"
	"errors"
	"fmt"
	"go/format"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/playtree/playtree/export/internal/script"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/testkit/shareddata"
	"github.com/playtree/playtree/runtime"
)

// A trial is a brain, with ticks on which exported code must do as the runtime does.
type trial struct {
	title string
	brain *runtime.Brain
	ticks []script.Tick
	// wrong is the number of a tick whose expected action has been spoiled, or 0.
	wrong int
	// big marks a trial that is mostly a matter of size, which slow compilers are spared.
	big bool
}

func newTrial(title string, b *runtime.Brain, probes, walk int) trial {
	return trial{title: title, brain: b, ticks: script.Make(b, probes, walk)}
}

// TestConformance builds and runs every target against package runtime.
func TestConformance(t *testing.T) {
	trials := slices.Concat(exampleTrials(t), awkwardTrials(t), bigTrials(t), playTrials(t), smallTrials(t),
		randomTrials(0, uint64(sized(4, 16))), paddedTrials(t, 0, 2), []trial{tankTrial(t)})
	// The suite itself must be able to fail.
	control := newTrial("a spoiled expectation", trials[0].brain, 0, 20)
	control.ticks[11].Action, control.wrong = (control.ticks[11].Action+1)%2, 12
	conform(t, append(trials, control))
}

func TestManyRandomBrains(t *testing.T) {
	if os.Getenv("PLAYTREE_LONG") == "" {
		t.Skip("set PLAYTREE_LONG=1 to run it")
	}
	for first := uint64(100); first < 600; first += 100 {
		t.Run(fmt.Sprint(first), func(t *testing.T) {
			conform(t, append(randomTrials(first, 80), paddedTrials(t, first+80, 20)...))
		})
	}
}

func TestEditorsTrees(t *testing.T) {
	if os.Getenv("PLAYTREE_LONG") == "" {
		t.Skip("set PLAYTREE_LONG=1 to run it")
	}
	var trials []trial
	check(t, filepath.WalkDir(shareddata.Path(t, "trees"), func(path string, _ fs.DirEntry, err error) error {
		if ext := filepath.Ext(path); ext == ".tres" || ext == ".tscn" {
			trials = append(trials, newTrial(filepath.Base(path), load(t, path), 100, 400))
		}
		return err
	}))
	if len(trials) == 0 {
		t.Fatal("no trees were found")
	}
	conform(t, trials)
}

func conform(t *testing.T, trials []trial) {
	files := map[Language][]func() (map[string]string, error){} // engines of one language share them
	for lang := range printers {
		for i, tr := range trials {
			files[lang] = append(files[lang], sync.OnceValues(func() (map[string]string, error) {
				return tr.files(lang, fmt.Sprint("brain", i))
			}))
		}
	}
	eachEngine(t, func(t *testing.T, e engine, dir folder) {
		// Go, C++ and the second compilers have few limits, and take long.
		slow := (e.lang == Go || e.lang == CPP || e.second) && os.Getenv("PLAYTREE_LONG") == ""
		var names []string
		var run []trial
		for i, tr := range trials {
			if tr.big && slow || e.optimizes() && !tr.mindsFastMath() {
				continue
			}
			written, err := files[e.lang][i]()
			if err != nil {
				t.Fatalf("%s: %v", tr.title, err)
			}
			for path, text := range written {
				dir.write(path, text)
			}
			names, run = append(names, fmt.Sprint("brain", i)), append(run, tr)
		}
		b := batches[e.lang]
		dir.write(b.main, b.source(names))
		lines := strings.Split(dir.build(e, b.main), "\n")
		for i, tr := range run {
			at := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, names[i]+" ") })
			if at < 0 {
				t.Errorf("%s: did not run", tr.title)
			} else if got := strings.TrimPrefix(lines[at], names[i]+" "); got != fmt.Sprint(tr.wrong) {
				t.Errorf("%s: first mismatch on tick %s, want %d", tr.title, got, tr.wrong)
			}
		}
	})
}

// mindsFastMath reports whether an optimizer could spoil the trial: it has arithmetic, or tries
// the last bit of a literal, a time or a roll. The rest differ from those only in the shapes of their trees.
func (tr trial) mindsFastMath() bool {
	computes := slices.ContainsFunc(lowering.Of(tr.brain).Exprs, func(e core.Expr) bool { return e.Of != nil })
	isFine := tr.wrong != 0 || slices.Contains([]string{"literals", "waits", "fine dice", "odds.tree"}, tr.title)
	return !tr.big && !strings.HasPrefix(tr.title, "keywords") && (computes || isFine)
}

// files returns the trial's code and its test program, by their paths.
func (tr trial) files(lang Language, name string) (map[string]string, error) {
	_, noRecorder := tr.brain.NewRecorder(io.Discard)
	opts := SourceOptions{Name: name, File: name + lang.Extension(), Recorder: noRecorder == nil}
	code, err := Source(tr.brain, lang, opts)
	if err != nil {
		return nil, err
	}
	testName, test, err := replaySource(tr.brain, lang, opts, tr.ticks)
	if lang != Go || err != nil {
		return map[string]string{opts.File: string(code), testName: string(test)}, err
	}
	if clean, err := format.Source(code); err != nil || !bytes.Equal(clean, code) {
		return nil, errors.Join(errors.New("it is not gofmt-clean"), err)
	}
	// One program links much sooner than a test for each package.
	return map[string]string{
		name + "/" + opts.File: string(code), name + "/replay.go": string(test) + "\nvar Replay = replay\n",
	}, nil
}
