package main

import (
	"github.com/spf13/cobra"

	"github.com/masker/masker/masking"
)

func (a *app) statusCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "status [JOB]",
		Short:   "Show how far masking has come and what is suspended, during a run too",
		Example: "  masker status\n  masker status job.yaml",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				url, _ := a.url(nil)
				return a.end(masking.Status(cmd.Context(), nil, masking.Options{Database: url}))
			}
			return a.inspect(cmd.Context(), args[0], masking.Status)
		},
	}
}
