package outfile

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/playtree/playtree/internal/text/hint"
)

// Write writes a file that has been claimed. Unless it is forced, it replaces only one that is disposable, or
// that playtree wrote and nobody changed. That is known from a checksum in the user's cache, so that the file
// itself has the same bytes as on standard output, in any format.
func (g *Guard) Write(path string, data []byte) error {
	mark := markOf(data)
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !g.Force {
		old, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if bytes.Equal(old, data) && !mark.disposable {
			return nil // it stays whoever's work it was
		}
		if why := loss(path, old, mark); why != "" {
			err := fmt.Errorf("%s: the output would replace a file that %s", path, why)
			return hint.With(err, "name another file, or replace it with --force")
		}
	}
	err := Replace(path, data)
	if err == nil && !mark.disposable {
		_ = Replace(recordOf(path), checksum(data)) // without it, the next write asks for --force
	}
	return err
}

// loss says why a file must not give way to one with a mark, or is empty.
func loss(path string, old []byte, next mark) string {
	written, err := os.ReadFile(recordOf(path))
	switch was := markOf(old); {
	case isBlank(old), was.kind == next.kind && was.disposable:
		return ""
	case err != nil:
		return "playtree did not write here, and may be somebody's work"
	case !bytes.Equal(written, checksum(old)):
		return "was changed after playtree wrote it"
	case was.kind != next.kind:
		return "is of another kind"
	}
	return ""
}

// checksum ignores line ends, which Git may change.
func checksum(data []byte) []byte {
	return fmt.Appendf(nil, "%x", sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))))
}

// recordOf returns where the checksum of what was last written to path is kept.
func recordOf(path string) string {
	cache, err := os.UserCacheDir()
	dir := filepath.Join(cache, "playtree", "written")
	if err != nil || os.MkdirAll(dir, 0o700) != nil {
		dir = filepath.Join(os.TempDir(), "playtree", "written")
	}
	return filepath.Join(dir, string(checksum([]byte(resolve(path)))))
}

// Replace replaces the file at path with data, whoever wrote it, or leaves it as it was. It follows a symbolic
// link, keeps the mode of an existing file, and makes missing folders. A device or a pipe is written to directly.
func Replace(path string, data []byte) error {
	err := replace(path, data)
	if err == nil {
		return nil
	}
	// The inner error would name the temporary file.
	return fmt.Errorf("%s: cannot write: %w", path, cmp.Or(errors.Unwrap(err), err))
}

func replace(path string, data []byte) error {
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666)
	}
	path = resolve(path)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	temp := filepath.Join(filepath.Dir(path), ".learn-"+rand.Text())
	defer func() { _ = os.Remove(temp) }() // it is still there only after an error
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if _, err = f.Write(data); err == nil && exists {
		err = f.Chmod(old.Mode().Perm())
	}
	if err := cmp.Or(err, f.Close()); err != nil {
		return err
	}
	return os.Rename(temp, path)
}
