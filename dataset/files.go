package dataset

import "github.com/playtree/playtree/dataset/internal/format"

// Files returns the files that [Read] would open for paths, with folders and
// patterns expanded. It keeps "-", and leaves out what does not exist.
func Files(paths []string) []string {
	var files []string
	for _, path := range paths {
		files = append(files, format.Files(path)...)
	}
	return files
}
