package braintest

import "os"

// Seeds returns how many seeds a sweep tries: few, unless PLAYTREE_LONG is set.
func Seeds(few, many uint64) uint64 {
	if os.Getenv("PLAYTREE_LONG") != "" {
		return many
	}
	return few
}
