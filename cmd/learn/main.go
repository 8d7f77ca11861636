// Command learn turns recorded play into a small tree, compares it with a
// designed one, and exports either to a game. Run "learn help" for its commands.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/text/hint"
)

// version is set by the release script.
var version string

// errCheckFailed ends a command with exit status 1 and no further message: a
// check that was asked for said no, and the command has said why.
var errCheckFailed = errors.New("check failed")

const (
	exitCheckFailed = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

func main() {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		cancel()
		// Work that cannot see the context, such as a blocked read, ends
		// here. The pause lets a file that is being written be renamed, or a
		// warehouse be told to stop.
		time.Sleep(300 * time.Millisecond)
		if slices.ContainsFunc(os.Args, func(arg string) bool { return strings.Contains(arg, "://") }) {
			time.Sleep(10 * time.Second)
		}
		os.Exit(exitInterrupted)
	}()
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// run runs one command line and returns its exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	out := &checkedWriter{Writer: stdout}
	root.SetOut(out)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	if out.err != nil {
		err = fmt.Errorf("cannot write to standard output: %w", cmp.Or(errors.Unwrap(out.err), out.err))
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errCheckFailed):
		return exitCheckFailed
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, "learn: interrupted")
		return exitInterrupted
	}
	fmt.Fprintf(stderr, "learn: %s\n", withoutCredentials(err.Error(), args))
	if advice := hint.Of(err); advice != "" {
		fmt.Fprintf(stderr, "learn: hint: %s\n", withoutCredentials(advice, args))
	}
	return exitBadInput
}

// A checkedWriter remembers the first write that failed, so that no command
// has to check each line that it prints.
type checkedWriter struct {
	io.Writer
	err error
}

func (w *checkedWriter) Write(data []byte) (n int, err error) {
	if w.err == nil {
		n, w.err = w.Writer.Write(data)
	}
	return n, w.err
}

// withoutCredentials returns a message with any address among args as it may be shown.
func withoutCredentials(message string, args []string) string {
	for _, arg := range args {
		if strings.HasPrefix(arg, "-") {
			_, arg, _ = strings.Cut(arg, "=")
		}
		if name := dataset.Name(arg); name != arg {
			message = strings.ReplaceAll(message, arg, name)
		}
	}
	return message
}

func newRootCommand() *cobra.Command {
	c := &cobra.Command{Version: versionText(), SilenceErrors: true, SilenceUsage: true}
	c.Use = "learn"
	c.Short = "Learn a small tree from recorded play, compare it with a design, and export either"
	c.Long = `learn turns recorded play into a small tree that a designer can read, shows
where it differs from the tree they designed, and puts either into their game.

BRAIN is a .tree or .json file, or a tree of LimboAI, Beehave, Behavior Designer
or mistreevous.
LOG is a file, a folder, or - for standard input.
Exit status: 0 done; 1 a check that was asked for said no; 2 bad usage or input.`
	c.Example = `  learn init .
  learn train data/bandit_playtest.csv --against data/bandit.tree -o learned.json
  learn export data/bandit.tree --to csharp -o Bandit.cs`
	c.SetFlagErrorFunc(usageError)
	c.PersistentFlags().BoolP("quiet", "q", false, "print no notes; warnings and errors stay")
	for _, define := range []func(*command){
		defineInspect, defineTrain, defineDiff, defineCompare, defineEval, defineTune, defineWhy, defineImport,
		defineShow, defineCheck, defineTable, defineExport, definePredict, definePlay, defineSimulate, defineInit,
	} {
		c.AddCommand(newCommand(define))
	}
	return c
}

func versionText() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		return cmp.Or(version, info.Main.Version, "devel")
	}
	return cmp.Or(version, "devel")
}
