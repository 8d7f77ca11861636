package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playtree/playtree/cmd/learn/internal/outfile"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/report"
	"github.com/playtree/playtree/runtime"
)

// isFile reports whether an output's path names a file, and not standard output.
func isFile(path string) bool { return path != "" && path != "-" }

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// claimOutputs refuses the outputs that would lose a file, before any work is done.
func (c *command) claimOutputs() error {
	if c.kind == "" && c.Flags().Lookup("report") == nil {
		return nil // the command has none
	}
	if stdin, ok := c.InOrStdin().(*os.File); ok && slices.Contains(c.logs, "-") {
		c.files.ReadsOpen("a log", stdin)
	}
	c.files.Reads("a log", dataset.Files(c.logs)...)
	c.files.Reads("the file of --map", c.mapFile)
	c.files.Reads("the file of --accept", c.gate.accept)
	if c.brainRole != "" {
		c.files.Reads(c.brainRole, c.brain.path, c.other.path)
	}
	return cmp.Or(
		c.claim("-o", c.output, c.kind), c.claim("--write-accept", c.gate.write, outfile.Accepted), c.claimReports())
}

// claim claims the file that a flag names, if it names one.
func (c *command) claim(flag, path string, kind outfile.Kind) error {
	if !isFile(path) {
		return nil
	}
	return c.files.Claim(path, kind, "give "+flag+" another file")
}

// write writes data to a file, whole or not at all, or to standard output.
func (c *command) write(path string, data []byte) error {
	if isFile(path) {
		return c.files.Write(path, data)
	}
	_, err := c.OutOrStdout().Write(data)
	return err
}

// writeBrain writes a brain to -o: in the shared runtime format where that ends in .json, or else as .tree text.
func (c *command) writeBrain(b *runtime.Brain) error {
	if extension(c.output) == ".json" {
		return c.write(c.output, b.JSON())
	}
	return c.write(c.output, design.Print(b))
}

// checkBrainName refuses to save a brain under a name that promises source code or a picture.
func checkBrainName(path string) error {
	exports := func(t target) bool { return t.kind != outfile.Brain && cell.OneOf(extension(path), t.extensions) }
	if extension(path) != ".cpp" && !slices.ContainsFunc(targets, exports) {
		return nil
	}
	return hint.With(fmt.Errorf("%s: a brain is saved as .tree or .json", path),
		`"learn export" turns that file into source code or a diagram`)
}

// reporting holds the flags for the HTML report and its charts.
type reporting struct{ page, plots, format string }

func (c *command) reportFlags() {
	r := &c.reports
	c.Flags().StringVar(&r.page, "report", "", "write a report to `FILE`: one HTML page that needs no network")
	c.Flags().StringVar(&r.plots, "plots", "", "write the report's charts to `DIR`, a file each")
	c.choiceFlag(&r.format, "plot-format", "svg", "the `FORMAT` of --plots: svg or png", "svg", "png")
}

func (c *command) claimReports() error {
	r := c.reports
	switch given := c.Flags().Changed("plot-format"); {
	case given && r.format != "svg" && r.format != "png":
		return hint.With(fmt.Errorf("unknown plot format %q", r.format), "the formats are svg and png")
	case given && r.plots == "":
		return hint.With(fmt.Errorf("--plot-format %s has no charts to apply to", r.format), "add --plots DIR")
	case r.page == "-":
		err := errors.New("the report cannot share standard output with the result")
		return hint.With(err, "give --report a file, such as report.html")
	}
	err := c.claim("--report", r.page, outfile.Report)
	if r.plots == "" {
		return err
	}
	// Which charts there will be is known only after the work, so any may be.
	names, _ := fs.Glob(os.DirFS(r.plots), "threshold-[1-9]*."+r.format) // the pattern is valid
	for _, name := range []string{"sizes", "map", "confusion", "confusion-a", "confusion-b"} {
		names = append(names, name+"."+r.format)
	}
	for _, name := range names {
		const advice = "move that file, or give --plots another folder"
		err = cmp.Or(err, c.files.Claim(filepath.Join(r.plots, name), outfile.Chart, advice))
	}
	return err
}

// writeReports writes the page and the charts, if the flags ask for them.
func (c *command) writeReports(subject report.Subject) error {
	if c.reports.page == "" && c.reports.plots == "" {
		return nil
	}
	subject.LogName = cmp.Or(subject.LogName, logName(c.logs...))
	r, err := report.New(c.Context(), subject)
	if err != nil {
		return err
	}
	if path := c.reports.page; path != "" {
		page, err := r.HTML()
		if err == nil {
			err = c.write(path, page)
		}
		if err != nil {
			return err
		}
		c.note("the report is " + path)
	}
	if c.reports.plots == "" {
		return nil
	}
	return c.writeCharts(r.Charts())
}

func (c *command) writeCharts(charts []report.Chart) (err error) {
	if len(charts) == 0 {
		c.warn("there is nothing to chart: no log has actions, and no input can be mapped")
		return nil
	}
	var names []string
	for _, each := range charts {
		var picture []byte
		if c.reports.format == "svg" {
			picture = each.SVG()
		} else if picture, err = each.PNG(); err != nil {
			return err
		}
		name := each.Name + "." + c.reports.format
		if err := c.write(filepath.Join(c.reports.plots, name), picture); err != nil {
			return err
		}
		names = append(names, name)
	}
	c.note(fmt.Sprintf("the charts in %s are %s", c.reports.plots, strings.Join(names, ", ")))
	return nil
}

// logName is what a report calls some logs. It leaves out their folders, since the page is passed around.
func logName(paths ...string) string {
	switch {
	case len(paths) == 0:
		return ""
	case len(paths) > 1:
		return fmt.Sprintf("%s and %d more", logName(paths[0]), len(paths)-1)
	case paths[0] == "-":
		return "standard input"
	}
	return filepath.Base(dataset.Name(paths[0]))
}
