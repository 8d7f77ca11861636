// Package outfile keeps a command's outputs from losing anything. An output may not replace
//
//   - a file that the command reads, by whatever path or link;
//   - another output of the same command;
//   - a file of another [Kind];
//   - unless it is forced, a file that somebody wrote or changed.
//
// [Guard.Claim] sees to all but the last before the command does its work, and [Guard.Write] to that.
package outfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/playtree/playtree/internal/text/hint"
)

// A Guard knows the files of one run of a command.
type Guard struct {
	Force bool

	inputs  []input
	claimed []string
}

type input struct {
	role string
	info fs.FileInfo
}

// Reads adds files that the command reads. role is what a message calls them, such as "a log".
func (g *Guard) Reads(role string, paths ...string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			g.inputs = append(g.inputs, input{role, info})
		}
	}
}

// ReadsOpen is Reads for a file that has no path, such as standard input.
func (g *Guard) ReadsOpen(role string, file *os.File) {
	if info, err := file.Stat(); err == nil {
		g.inputs = append(g.inputs, input{role, info})
	}
}

// Claim returns an error, with some advice, if a file of a kind must not be written to path.
func (g *Guard) Claim(path string, kind Kind, advice string) error {
	err := g.check(path, kind)
	if err == nil && slices.Contains(g.claimed, resolve(path)) {
		err = errors.New("two outputs would be written to this file")
	}
	if err != nil {
		return hint.With(fmt.Errorf("%s: %w", path, err), advice)
	}
	g.claimed = append(g.claimed, resolve(path))
	return nil
}

func (g *Guard) check(path string, kind Kind) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("cannot write: %w", errors.Unwrap(err))
	case info.IsDir():
		return errors.New("cannot write: it is a folder")
	case !info.Mode().IsRegular():
		return nil // a device or a pipe holds nothing to lose
	}
	for _, in := range g.inputs {
		if os.SameFile(in.info, info) {
			return fmt.Errorf("the output would replace %s", in.role)
		}
	}
	head, err := readHead(path)
	if err != nil {
		return fmt.Errorf("cannot tell what the output would replace: %w", errors.Unwrap(err))
	}
	if isBlank(head) || kind.mayBe(path, head) {
		return nil
	}
	return fmt.Errorf("the output would replace a file that is not %s", kind)
}

func readHead(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // it was only read
	return io.ReadAll(io.LimitReader(f, headSize))
}

func isBlank(data []byte) bool { return len(bytes.TrimSpace(data)) == 0 }

// Same reports whether two paths lead to one file.
func Same(a, b string) bool { return resolve(a) == resolve(b) }

// resolve returns one spelling for all the paths to a file, which need not exist.
func resolve(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(resolve(dir), filepath.Base(path))
	}
	return path
}
