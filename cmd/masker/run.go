package main

import (
	"github.com/spf13/cobra"

	"github.com/masker/masker/masking"
)

func (a *app) runCommand() *cobra.Command {
	var (
		s          settings
		w          windowFlags
		yes, again bool
	)
	cmd := &cobra.Command{
		Use:   "run JOB",
		Short: "Mask a database in place, or carry on with an unfinished run",
		Example: `  masker run job.yaml
  masker run job.yaml --yes --streams 8 --until 05:30`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			job, o, err := a.load(args[0])
			if err != nil {
				return err
			}
			if err := s.apply(cmd, job); err != nil {
				return err
			}
			if o.Deadline, err = w.deadline(cmd); err != nil {
				return err
			}
			if o.Confirm, err = a.confirmation(cmd.Context(), yes, "mask"); err != nil {
				return err
			}
			console := a.console()
			o.Again, o.Log, o.Progress = again, console.Log, console.Progress
			report, err := masking.Run(cmd.Context(), job, o)
			console.Close()
			return a.end(report, err)
		},
	}
	s.register(cmd)
	w.register(cmd)
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask for the database's name")
	cmd.Flags().BoolVar(&again, "again", false, "mask anew the finished columns that no longer match the journal or the job")
	return cmd
}
