package export

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/playtree/playtree/runtime"
)

// An engine builds and runs exported code with the tools of this machine.
type engine struct {
	name  string
	lang  Language
	tools []string
	// commands returns those that build and run a program. main is its first
	// file, and sources are all of the language's files in the folder.
	commands func(main string, sources []string) [][]string
	// second marks a second compiler for a language, which only CI has the time for.
	second bool
}

func (e engine) optimizes() bool { return strings.HasSuffix(e.name, "fast math") }

// unrealMacros are macros that Unreal and Windows define before a header is read.
var unrealMacros = []string{
	"-Dcheck(x)=@", "-Dverify(x)=@", "-Densure(x)=@", "-Dmin(a,b)=@", "-Dmax(a,b)=@", "-Dnear=@", "-Dfar=@",
	"-Dsmall=@",
	"-DERROR=@", "-DDELETE=@", "-DPI=@", "-DIN=@", "-DTEXT(x)=@",
}

var strictCPP = append([]string{"-std=c++11", "-pedantic", "-Wshadow", "-Wconversion"}, unrealMacros...)

func cppEngine(name string, flags ...string) engine {
	compiler := strings.Fields(name)[0]
	return engine{name, CPP, []string{compiler}, func(main string, _ []string) [][]string {
		build := []string{
			compiler, "-Wall", "-Wextra", "-Werror", "-fno-exceptions", "-fno-rtti", "-o", "program", main,
		}
		return [][]string{append(build, flags...), {"./program"}}
	}, compiler != "g++"}
}

func interpreter(lang Language, command ...string) engine {
	return engine{command[0], lang, command[:1], func(main string, _ []string) [][]string {
		return [][]string{append(command, main)}
	}, false}
}

// What a new project of .NET adds to its files.
const (
	dotnetUsings = `global using System; global using System.Collections.Generic; global using System.IO;
global using System.Linq; global using System.Net.Http; global using System.Threading; global using System.Threading.Tasks;`
	dotnetConfig = `{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}}}`
)

// dotnetCommands calls the SDK's compiler itself, since "dotnet build" takes seconds to start.
func dotnetCommands(main string, sources []string) [][]string {
	dotnet, _ := exec.LookPath("dotnet")
	dotnet, _ = filepath.EvalSymlinks(dotnet)
	compilers, _ := filepath.Glob(filepath.Dir(dotnet) + "/sdk/8.*/Roslyn/bincore/csc.dll")
	libraries, _ := filepath.Glob(filepath.Dir(dotnet) + "/packs/Microsoft.NETCore.App.Ref/8.*/ref/net8.0/*.dll")
	build := slices.Concat([]string{"dotnet"}, compilers[:min(len(compilers), 1)], sources,
		[]string{"-nologo", "-warn:8", "-warnaserror", "-optimize", "-out:program.dll", "-r:" + strings.Join(libraries, ",")})
	if strings.HasSuffix(main, "Test.cs") {
		build = append(build, "-define:PLAYTREE_MAIN")
	}
	return [][]string{build, {"dotnet", "program.dll"}}
}

var engines = []engine{
	{"go", Go, []string{"go"}, func(string, []string) [][]string {
		const quickly = "-gcflags=game/...=-N -l -dwarf=false"
		return [][]string{{"go", "vet", quickly, "./..."}, {"go", "run", quickly, "-ldflags=-s -w", "."}}
	}, false},
	{"mono", CSharp, []string{"mcs", "mono"}, func(main string, sources []string) [][]string {
		build := []string{"mcs", "-langversion:6", "-warnaserror", "-out:program.exe"}
		if !strings.HasSuffix(main, "Test.cs") {
			build = append(build, "-define:PLAYTREE_NO_MAIN")
		}
		return [][]string{append(build, sources...), {"mono", "program.exe"}}
	}, false},
	{"dotnet", CSharp, []string{"dotnet"}, dotnetCommands, true},
	cppEngine("g++", strictCPP...),
	cppEngine("g++ fast math", "-std=c++20", "-Og", "-ffast-math", "-march=native"),
	cppEngine("clang++", strictCPP...),
	cppEngine("clang++ fast math", "-std=c++20", "-O1", "-ffast-math", "-march=native"),
	interpreter(GDScript, "godot3-server", "--script"),
	interpreter(Lua, "lua5.1"),
	interpreter(Lua, "lua5.4"),
	interpreter(Lua, "luajit"),
	interpreter(JavaScript, "node"),
	interpreter(Python, "python3", "-B", "-W", "error"),
	{"ruff and mypy", Python, []string{"python3", "ruff", "mypy"}, func(main string, sources []string) [][]string {
		return [][]string{
			append([]string{"ruff", "check", "--isolated", "--no-cache", "--output-format", "concise"}, sources...),
			append([]string{"mypy", "--strict", "--cache-dir", os.DevNull}, sources...),
			{"python3", "-B", main},
		}
	}, true},
}

// eachEngine runs test for every engine whose tools are installed, in a new folder.
func eachEngine(t *testing.T, test func(t *testing.T, e engine, dir folder)) {
	for _, e := range engines {
		t.Run(e.name, func(t *testing.T) {
			required := os.Getenv("PLAYTREE_REQUIRE_TOOLS") != ""
			if e.second && !required {
				t.Skip("set PLAYTREE_REQUIRE_TOOLS=1 to run it")
			}
			for _, tool := range e.tools {
				if _, err := exec.LookPath(tool); err == nil {
					continue
				} else if required {
					t.Fatal(err)
				}
				t.Skipf("%s is not installed", tool)
			}
			t.Parallel()
			dir := folder{t, t.TempDir()}
			switch e.name {
			case "go":
				dir.write("go.mod", "module game\n\ngo 1.18\n")
			case "dotnet":
				dir.write("Usings.cs", dotnetUsings)
				dir.write("program.runtimeconfig.json", dotnetConfig)
			}
			test(t, e, dir)
		})
	}
}

type folder struct {
	t    *testing.T
	path string
}

func (f folder) write(name, text string) {
	f.t.Helper()
	path := filepath.Join(f.path, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		f.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		f.t.Fatal(err)
	}
}

// build runs a program and returns its standard output.
func (f folder) build(e engine, main string) string {
	f.t.Helper()
	sources, _ := filepath.Glob(filepath.Join(f.path, "*"+filepath.Ext(main)))
	if e.lang == GDScript {
		f.run("godot3-server", "--check-only", "--script", main)
	}
	var out string
	for _, command := range e.commands(main, sources) {
		out = f.run(command...)
	}
	return out
}

// export writes b where the engine's programs look for it.
func (f folder) export(e engine, b *runtime.Brain, opts SourceOptions) {
	f.t.Helper()
	code, err := Source(b, e.lang, opts)
	check(f.t, err)
	path := opts.File
	if e.lang == Go {
		path = strings.TrimSuffix(path, ".go") + "/" + path
	}
	f.write(path, string(code))
}

// play exports b, and runs with it the engine's program from the folder games.
func (f folder) play(e engine, b *runtime.Brain, opts SourceOptions, games string) string {
	f.t.Helper()
	f.export(e, b, opts)
	main := batches[e.lang].main
	f.write(main, fileText(f.t, games+"/"+main))
	return f.build(e, main)
}

func (f folder) run(command ...string) string {
	f.t.Helper()
	// Godot hangs after an error at run time, and exits with 0 after a parse error.
	ctx, cancel := context.WithTimeout(f.t.Context(), 5*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir, cmd.Env = f.path, append(os.Environ(), "GOWORK=off", "GOFLAGS=", "XDG_DATA_HOME="+f.path,
		"DOTNET_TieredCompilation=0")
	stderr := &watcher{onScriptError: cancel}
	cmd.Stderr = stderr
	out, err := cmd.Output()
	if err != nil || ctx.Err() != nil {
		f.t.Fatalf("%s: %v\n%.2000s\n%.4000s", command[0], err, out, stderr.text.String())
	}
	f.t.Logf("%s took %v of CPU", command[0], cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
	return string(out)
}

// A watcher keeps standard error, and notices Godot's reports in it.
type watcher struct {
	text          strings.Builder
	onScriptError func()
}

func (w *watcher) Write(p []byte) (int, error) {
	w.text.Write(p)
	if strings.Contains(w.text.String(), "SCRIPT ERROR") {
		w.onScriptError()
	}
	return len(p), nil
}

// A batch is a program that runs the test programs of many brains, and prints for
// each its name and the first tick that differs. The patterns take a brain's name.
type batch struct{ main, head, load, middle, call, tail string }

var batches = map[Language]batch{
	Go: {"main.go", "package main\nimport \"fmt\"\n", "import \"game/%[1]s\"\n", "func main() {\n",
		"fmt.Println(%[1]q, %[1]s.Replay())\n", "}\n"},
	CSharp: {"Game.cs", "", "", "class Game { static void Main() {\n",
		"try { %[1]sTest.Run(); System.Console.WriteLine(\"%[1]s 0\"); } catch (System.Exception e) {\n" +
			"System.Console.WriteLine(\"%[1]s\" + e.Message.Substring(e.Message.LastIndexOf(' '))); }\n", "} }\n"},
	CPP: {"main.cpp", "#define PLAYTREE_NO_MAIN\n", "#include \"%[1]s_test.cpp\"\n", "int main() {\n",
		"printf(\"%[1]s %%d\\n\", %[1]sTest::Replay());\n", "}\n"},
	GDScript: {"main.gd", "extends SceneTree\n", "", "func _init():\n",
		"\tprint(\"%[1]s \", load(\"res://%[1]s_test.gd\")._replay())\n", "\tquit()\n"},
	Lua: {"main.lua", "", "", "", "do local ok, err = pcall(dofile, '%[1]s_test.lua'); print('%[1]s ' .. " +
		"(ok and 0 or err:match('tick (%%d+)$') or err)) end\n", ""},
	JavaScript: {"main.mjs", "", "", "",
		"console.log('%[1]s', await import('./%[1]s_test.mjs').then(() => 0, " +
			"(e) => e.message.match(/tick (\\d+)$/)?.[1] ?? e.message));\n", ""},
	Python: {"main.py", "# ruff: noqa: I001\n", "import %[1]s_test\n", "", "print(%[1]q, %[1]s_test._replay())\n", ""},
}

func (b batch) source(names []string) string {
	each := func(pattern string) string {
		var text strings.Builder
		for _, name := range names {
			if pattern != "" {
				fmt.Fprintf(&text, pattern, name)
			}
		}
		return text.String()
	}
	return b.head + each(b.load) + b.middle + each(b.call) + b.tail
}
