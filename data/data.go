// Package data holds the example brains and logs, which "learn init" writes out.
// The logs are simulated. README.md in this folder describes each file.
package data

import "embed"

//go:generate go run ../cmd/learn simulate bandit_build.tree --world duel --episodes 64 --seed 1 -o bandit_playtest.csv
//go:generate go test -run RaiderFrames -update

// Files holds the examples. Their contents may change between releases.
//
//go:embed README.md *.tree *.csv sentry.*
var Files embed.FS
