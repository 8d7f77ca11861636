package format

// Files returns the files that a path stands for: itself, what it matches, or
// the logs in it. A path that cannot be listed has none.
func Files(path string) []string {
	files, _ := new(Log).list([]string{path}) // reading the path reports the error
	return files
}
