package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
)

func TestWindows1252FilesOpenWithTheFlag(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"play.csv":    "santé,action\r\n" + strings.Repeat("10,dérober\r\n90,épée\r\n", 20),
		"design.tree": "# coûte 5 €\r\ninput santé: number\r\ntree garde:\r\n  if santé < 50: dérober\r\n  else: épée\r\n",
	} {
		data, err := charmap.Windows1252.NewEncoder().Bytes([]byte(text))
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), data, 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	const flag = " --encoding windows-1252"
	for _, line := range []string{
		"learn train play.csv 2>&1 | grep 'play.csv:1: this is not UTF-8 text'",
		"learn check design.tree 2>&1 | grep -e --encoding",
		"learn export design.tree --to json" + flag + " | grep 'coûte 5 €'",
		"learn eval design.tree play.csv --json" + flag + ` | grep '^  "accuracy": 1,'`,
		// The learned brain is in UTF-8, and stays so under the flag.
		"learn train play.csv -o learned.tree" + flag + " && grep 'santé < 50: dérober' learned.tree",
		"learn compare design.tree learned.tree play.csv --fail-under 1" + flag,
	} {
		runLine(t, dir, line)
	}
}
