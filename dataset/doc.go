// Package dataset reads logs of play, and truth tables, into typed columns.
//
// Call [Read] with the paths of logs. It tells their format and dialect, finds
// the action, the episodes and the inputs, and lists each guess in the table's
// Notes; [Options] overrides any of them. To run a brain on a log, set
// [Options.Brain], and [Table.Row] gives what the brain's Tick takes. [New]
// makes a table from slices, and [ReadRules] reads a truth table.
package dataset
