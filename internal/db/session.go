package db

import (
	"context"
	"fmt"
	"strconv"
	"time"
)

// attempts bounds how often a transient error, such as a deadlock, is retried.
const attempts = 6

// Retry runs do until it succeeds, fails for good, or has met too many transient errors.
func Retry(ctx context.Context, do func() error) error {
	for attempt := 1; ; attempt++ {
		err := do()
		if err == nil || ClassOf(err) != Transient || attempt == attempts {
			return err
		}
		if err := Sleep(ctx, 25*time.Millisecond<<attempt); err != nil {
			return err
		}
	}
}

// Sleep waits, unless the context ends first.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Transact runs do in a transaction, and again after a transient error.
func Transact(ctx context.Context, s Session, do func() error) error {
	return Retry(ctx, func() error {
		if err := s.Begin(ctx); err != nil {
			return err
		}
		err := do()
		if err == nil {
			err = s.Commit(ctx)
		}
		if err != nil {
			// If the rollback fails the connection is gone, which the next use of it reports.
			_ = s.Rollback(context.WithoutCancel(ctx))
		}
		return err
	})
}

// Count runs a query whose first cell is a whole number. No row or NULL gives zero.
func Count(ctx context.Context, s Session, sql string, args ...string) (int64, error) {
	rows, err := s.Query(ctx, sql, args...)
	if err != nil || len(rows) == 0 || rows[0][0] == "" {
		return 0, err
	}
	n, err := strconv.ParseInt(rows[0][0], 10, 64)
	if err != nil {
		return 0, fmt.Errorf("query gave no whole number: %s", sql)
	}
	return n, nil
}

// CountRows counts the table's rows that meet all the conditions.
func CountRows(ctx context.Context, s Session, t *Table, conditions ...string) (int64, error) {
	return Count(ctx, s, "SELECT COUNT(*) FROM "+t.From+Where(conditions...))
}

// RunSteps runs the steps that have something left to do.
func RunSteps(ctx context.Context, s Session, steps []Step) error {
	for _, step := range steps {
		done := func() (bool, error) {
			if step.Unless == "" {
				return false, nil
			}
			n, err := Count(ctx, s, step.Unless)
			return n != 0, err
		}
		err := Retry(ctx, func() error {
			if done, err := done(); done || err != nil {
				return err
			}
			_, err := s.Exec(ctx, step.SQL)
			if err != nil {
				// A killed client's statement may have finished while this one waited behind it.
				if done, _ := done(); done {
					return nil
				}
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
