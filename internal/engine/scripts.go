package engine

import (
	"context"
	"errors"
	"strconv"

	"github.com/masker/masker/internal/db"
	"github.com/masker/masker/internal/plan"
	"github.com/masker/masker/internal/script"
	"github.com/masker/masker/reports"
)

func (a *attempt) preScripts(ctx context.Context) error {
	if err := a.replan(ctx, plan.Early); err != nil || len(a.plan.Groups) == 0 || !a.plan.Pre.Pending(a.plan.Steps) {
		return err
	}
	if err := a.take(ctx); err != nil {
		return err
	}
	a.scripted = true
	return a.scripts(ctx, a.plan.Pre)
}

// postScripts runs the post-scripts. They may change the masked tables, so if they stop halfway it notes how they
// left them, for the next attempt's verification.
func (a *attempt) postScripts(ctx context.Context) error {
	done := len(a.plan.Steps)
	err := a.scripts(ctx, a.plan.Post)
	if err == nil || len(a.plan.Steps) == done || db.ClassOf(err) == db.Lost {
		return err
	}
	return errors.Join(err, a.each(context.WithoutCancel(ctx), a.plan.Active(), func(ctx context.Context, t *plan.Table) error {
		found, err := a.plan.Tally(ctx, t, written(t))
		if err != nil {
			return err
		}
		t.Record.Scripted = &found
		return a.save(ctx, t)
	}))
}

func (a *attempt) scripts(ctx context.Context, scripts script.Scripts) error {
	state := a.describe()
	if state.Status = "running"; state.Data == reports.Masked {
		state.Status = reports.Done
	}
	runner := a.runner(state)
	runner.Done = a.plan.Steps
	runner.Stop = func() error { return errors.Join(context.Cause(ctx), a.monitor.Open()) }
	runner.Record = func(ctx context.Context, s db.Session, step string) error {
		if err := a.claim.Fence(a.claimed[0]).Check(ctx, s); err != nil {
			return err
		}
		return a.plan.Journal.AddStep(ctx, s, a.id, step)
	}
	return runner.Run(ctx, scripts)
}

// runner returns a runner of scripts whose commands see the state of the run.
func (r *run) runner(state *reports.Run) script.Runner {
	return script.Runner{Backend: r.Backend, Log: r.Log, Secret: r.Key.Hex(), Env: []string{
		"MASKER_STATUS=" + string(state.Status),
		"MASKER_DATA=" + string(state.Data),
		"MASKER_ROWS=" + strconv.FormatInt(state.Rows, 10),
		"MASKER_ERROR=" + state.Error,
		"MASKER_JOB=" + r.Job.Path,
	}}
}
