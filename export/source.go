package export

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/playtree/playtree/export/internal/lower"
	"github.com/playtree/playtree/export/internal/printer"
	"github.com/playtree/playtree/export/internal/script"
	"github.com/playtree/playtree/export/internal/tuning"
	"github.com/playtree/playtree/runtime"
)

// A Language is a target for source code.
type Language string

// The languages.
const (
	Go         Language = "go"       // a package of one file
	CSharp     Language = "csharp"   // a static class, for Unity and Godot .NET
	CPP        Language = "cpp"      // one header, for Unreal and custom engines
	GDScript   Language = "gdscript" // for Godot 3 and 4
	Lua        Language = "lua"      // a module, for LÖVE, Defold and Roblox
	JavaScript Language = "js"       // an ES module
	Python     Language = "python"   // a module, for pygame, Gymnasium and notebooks
)

var printers = map[Language]*printer.Language{
	Go: printer.Go, CSharp: printer.CSharp, CPP: printer.CPP,
	GDScript: printer.GDScript, Lua: printer.Lua, JavaScript: printer.JS, Python: printer.Python,
}

// Extension returns the usual ending of a file in the language, such as ".cs",
// or "" for an unknown language.
func (l Language) Extension() string {
	if p := printers[l]; p != nil {
		return p.Extension
	}
	return ""
}

// SourceOptions are the choices for [Source]. The zero value is ready to use.
type SourceOptions struct {
	// Name is the class, namespace, package or module. In C# and C++ it may have
	// namespaces before it, as in "Game.AI.Bandit". By default it is made from File.
	Name string
	// File is the name that the code will be saved under, without folders. By
	// default it is "brain" and the language's extension.
	File string
	// Recorder adds a function that returns a tick as a line of a log, with the
	// columns of a [runtime.Recorder].
	Recorder bool
	// Globals are the global classes and autoloads of a Godot project; see
	// [GodotGlobals]. Godot lets no script declare a class of such a name, so where
	// one is "Inputs", the brain's own is called after the brain, as "BanditInputs".
	Globals []string
}

// Source returns b as one file of source code, which needs no library and acts as
// package runtime does, roll for roll. The same arguments give the same bytes.
func Source(b *runtime.Brain, lang Language, opts SourceOptions) ([]byte, error) {
	p := printers[lang]
	if p == nil {
		return nil, fmt.Errorf("unknown language %q", lang)
	}
	var header strings.Builder
	if opts.Recorder {
		if _, err := b.NewRecorder(&header); err != nil {
			return nil, fmt.Errorf("cannot add a recorder: %w", err)
		}
	}
	return p.Print(lower.Brain(b, header.String()), opts.file(p))
}

func (o SourceOptions) file(p *printer.Language) printer.File {
	return printer.File{Name: o.Name, Base: cmp.Or(o.File, "brain"+p.Extension), Globals: o.Globals}
}

// Tuning returns b's numbers as a text file that people can edit. Code from [Source]
// parses it while the game runs, if b differs from that code's brain only in its numbers.
func Tuning(b *runtime.Brain) []byte { return []byte(tuning.Of(b).Text()) }

// A test program holds about testCells input values, in at least minTicks ticks.
const (
	testCells = 30_000
	minTicks  = 100
	walkTicks = 500
)

// SourceTest returns a program that checks the file from [Source], given the same
// arguments, against ticks of package runtime. It tries inputs at and next to the
// thresholds, missing and unlisted values, dice and times. Save it beside that
// file, under name.
func SourceTest(b *runtime.Brain, lang Language, opts SourceOptions) (name string, code []byte, err error) {
	width := 10 // about what a tick holds besides its inputs
	for _, in := range b.Definition().Inputs {
		width += 1 + script.MaxThings*len(in.Fields)
	}
	room := max(minTicks, testCells/width)
	return replaySource(b, lang, opts, script.Make(b, room, min(room, walkTicks)))
}

func replaySource(b *runtime.Brain, lang Language, opts SourceOptions, ticks []script.Tick) (string, []byte, error) {
	p := printers[lang]
	if p == nil {
		return "", nil, fmt.Errorf("unknown language %q", lang)
	}
	lowered := lower.Brain(b, "")
	code, err := p.PrintTest(lowered, opts.file(p), lower.Replay(lowered, ticks))
	return p.TestName(opts.file(p)), code, err
}
