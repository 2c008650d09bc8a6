package main

import (
	"runtime"

	"github.com/spf13/cobra"

	"github.com/masker/masker/internal/cluster"
	"github.com/masker/masker/rulesets"
)

func (a *app) workerCommand() *cobra.Command {
	var o cluster.WorkerOptions
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Serve run and unload for a Temporal cluster",
		Long: `Serve run and unload for a Temporal cluster, until a signal comes.

A worker has its own key and database, from MASKER_KEY and MASKER_DATABASE, and takes only the jobs that were submitted
with the same ones.`,
		Example: `  masker worker --temporal temporal1:7233
  masker worker --temporal temporal1:7233 --namespace dba --slots 16 --allow-commands`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if o.Slots < 0 {
				return refusal("--slots must not be negative")
			}
			if o.Key, err = a.needKey(); err != nil {
				return err
			}
			if o.Database, err = a.url(nil); err != nil {
				return err
			}
			o.Server, o.Log = temporalServer(cmd), a.console().Log
			return cluster.Serve(cmd.Context(), o)
		},
	}
	registerTemporal(cmd)
	cmd.Flags().IntVar(&o.Slots, "slots", max(runtime.GOMAXPROCS(0), rulesets.DefaultStreams), "work on `N` parts at once; with 0, only coordinate")
	cmd.Flags().BoolVar(&o.AllowCommands, "allow-commands", false, "run the commands among a job's scripts on this machine")
	return cmd
}
