package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playtree/playtree/dataset"
)

// printJSONOf prints a result as JSON. If log is a sample, "rows" counts its whole
// table, and "sampled_rows" the sample.
func printJSONOf[T any](cmd *cobra.Command, result T, log *dataset.Table) error {
	if log == nil || log.Remote == nil {
		return printJSON(cmd, result)
	}
	rows, err := log.Total(cmd.Context())
	if err != nil {
		return err
	}
	var keys map[string]json.RawMessage
	text, err := json.Marshal(result)
	if err = cmp.Or(err, json.Unmarshal(text, &keys)); err != nil {
		return err
	}
	keys["rows"], keys["sampled_rows"] = fmt.Append(nil, rows), fmt.Append(nil, log.Len())
	return printJSON(cmd, keys)
}

// withoutCredentials returns a message with any address among args as it may be shown.
func withoutCredentials(message string, args []string) string {
	for _, arg := range args {
		if strings.HasPrefix(arg, "-") {
			_, arg, _ = strings.Cut(arg, "=")
		}
		if name := dataset.Name(arg); name != arg {
			message = strings.ReplaceAll(message, arg, name)
		}
	}
	return message
}
