package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/masker/masker/algorithms"
)

func (a *app) keygenCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "keygen",
		Short:   "Print a new key",
		Long:    "Print a new key. Keep it secret, and keep it: the same key gives the same fakes in every database and release.",
		Example: "  (umask 077; masker keygen > masker.key)",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			key := algorithms.NewKey()
			if a.json {
				return a.printJSON(map[string]string{"key": key.Hex(), "fingerprint": key.Fingerprint()})
			}
			_, err := fmt.Fprintln(a.stdout, key.Hex())
			return err
		},
	}
}
