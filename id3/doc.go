// Package id3 learns a small tree from a log.
//
// Read the log with package dataset, then call [Train]. The zero [Options] look
// ahead for the smallest tree, choose its size on held-out play, and round its
// thresholds and odds. The [Result] holds the brain and says how well it does.
// [Entropy] and [Gains] give the textbook measures of a log.
//
// The same rows and options always give the same brain, with any number of
// threads: work is counted, never timed. Where splits tie, the earlier column
// wins, and then the lower threshold.
package id3
