package main

import (
	"github.com/spf13/cobra"

	"github.com/masker/masker/internal/display"
	"github.com/masker/masker/masking"
)

const maxPreview = 1000

func (a *app) planCommand() *cobra.Command {
	var (
		s             settings
		grants, again bool
		preview       int
	)
	cmd := &cobra.Command{
		Use:   "plan JOB",
		Short: "Check a job and show what run would do, writing nothing",
		Example: `  masker plan job.yaml
  masker plan job.yaml --preview 5
  masker plan job.yaml --grants`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if preview < 0 || preview > maxPreview {
				return refusal("--preview must be from 1 to %d", maxPreview)
			}
			job, o, err := a.load(args[0])
			if err != nil {
				return err
			}
			if err := s.apply(cmd, job); err != nil {
				return err
			}
			o.Again, o.Preview = again, preview
			plan, err := masking.Plan(cmd.Context(), job, o)
			switch {
			case plan == nil:
			case grants && !a.json:
				// The account may well be refused for want of these very privileges.
				display.Grants(a.stdout, plan)
			case err != nil:
			case a.json:
				return a.printJSON(plan)
			default:
				display.Plan(a.stdout, plan)
			}
			return err
		},
	}
	s.register(cmd)
	cmd.Flags().BoolVar(&grants, "grants", false, "print just the least privileges that the job needs")
	cmd.Flags().BoolVar(&again, "again", false, "plan as run --again would")
	cmd.Flags().IntVar(&preview, "preview", 0, "show `N` rows of each table before and after; this prints originals")
	return cmd
}
