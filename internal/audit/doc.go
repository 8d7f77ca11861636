// Package audit finds where the play in a log strays from a design.
//
// [Search] edits a copy of the design until it explains the play. Each round replays a
// sample of the log, and proposes edits:
//
//   - a number moved, or a test given one answer, by ticking each kept frame again under
//     that change (sweep.go);
//   - a time whose end the log does not show, by replaying a few guesses (times.go);
//   - a die's odds, by counting its rolls (dice.go).
//
// The best proposals are replayed in full, and the one that makes the play likeliest is
// kept, so that all others are judged with it mended. What no edit explains is searched
// for rules: regions where play does something else (grow.go).
//
// [Count] then replays the whole log under the mended design, and counts the play behind
// each edit and rule. [Describe] puts those into words.
//
// Gains are logarithms of likelihood ratios, in nats. If the design is right, the odds
// that an edit ever gains g are under exp(-g), wherever its threshold is put.
package audit
