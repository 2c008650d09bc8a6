package engine

import (
	"context"

	"github.com/masker/masker/internal/db"
	"github.com/masker/masker/internal/journal"
	"github.com/masker/masker/internal/plan"
	"github.com/masker/masker/internal/stream"
	"github.com/masker/masker/reports"
)

// Task names a part for a [Worker]. It holds no value: the part itself is in the journal.
type Task struct {
	Table db.Name `json:"table"`
	Part  int     `json:"part"`
	// Epoch is that of the attempt that hands the part out. The task is void once another attempt has started.
	Epoch string `json:"epoch"`
}

// Worker masks parts of one table for an attempt that runs elsewhere. It is safe for concurrent use.
type Worker struct {
	backend db.Backend
	table   stream.Table
}

// NewWorker binds the job for the task's table and attempt. It serves every task that differs only in its part.
func NewWorker(ctx context.Context, o Options, task Task) (*Worker, error) {
	s, err := open(ctx, o)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	p, err := plan.Make(ctx, s.Input, plan.Bound)
	if err != nil {
		return nil, err
	}
	t := p.Table(task.Table)
	if t == nil {
		return nil, journal.ErrFenced
	}
	if err := p.Adopt(t); err != nil {
		return nil, err
	}
	w := &Worker{backend: o.Backend, table: p.Stream(t)}
	w.table.Epoch = task.Epoch
	return w, nil
}

// Mask masks what is left of a part. It is safe to run twice, even at once: the later call shuts the earlier one
// out, which then ends with [journal.ErrFenced].
func (w *Worker) Mask(ctx context.Context, part int, advance func(rows int64)) (reports.Time, error) {
	streams, table := stream.New(w.backend, 1), w.table
	defer streams.Close()
	table.Advance = advance
	return streams.Mask(ctx, table, part)
}
