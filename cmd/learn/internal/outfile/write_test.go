package outfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWriteKeepsLinksAndModes(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "new", "brain.tree"), filepath.Join(dir, "link")
	if err := Replace(target, []byte("old")); err != nil {
		t.Fatal(err)
	}
	if os.Chmod(target, 0o600) != nil || os.Symlink(target, link) != nil {
		t.Skip("no links or modes here")
	}
	if err := Replace(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(target)
	info, _ := os.Stat(target)
	beside, _ := os.ReadDir(filepath.Dir(target))
	if string(data) != "new" || info.Mode().Perm() != 0o600 || len(beside) != 1 {
		t.Errorf("the target holds %q, has mode %v, and its folder %v", data, info.Mode(), beside)
	}
}

func TestFailureNamesTheUsersPath(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := Replace(file, []byte("kept")); err != nil {
		t.Fatal(err)
	}
	under := filepath.Join(file, "out.json")
	if err := Replace(under, nil); err == nil || !strings.HasPrefix(err.Error(), under+": cannot write: ") {
		t.Errorf("got %v", err)
	}
	if data, _ := os.ReadFile(file); string(data) != "kept" {
		t.Errorf("the file in the way now holds %q", data)
	}
}
