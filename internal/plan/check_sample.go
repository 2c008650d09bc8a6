package plan

import (
	"context"
	"errors"
	"slices"

	"github.com/masker/masker/internal/db"
	"github.com/masker/masker/internal/rowmask"
)

// sampleRows is enough to show a rule that seldom or never satisfies a constraint.
const sampleRows = 1000

var errEnough = errors.New("enough rows")

// sample reads up to limit rows that the filter selects, or as many as fit an array, and masks them.
// Both results are nil if there are none.
func (p *Plan) sample(ctx context.Context, t *Table, out []*db.Column, limit int) (before, after *db.Rows, err error) {
	layout := rowmask.NewLayout(rules(t.Masking()), out, p.Hasher, false)
	s := layout.Select(p.Selection(t))
	s.Limit, s.FetchSize = limit, limit
	err = p.Conn.Read(ctx, s, func(rows *db.Rows) error {
		before = rows
		return errEnough
	})
	if before == nil {
		return nil, nil, err
	}
	after, err = layout.NewMasker().Rows(before)
	return before, after, err
}

// checkSample has the server judge a masked sample by the columns' types and domains, and by the table's checks.
func (p *Plan) checkSample(ctx context.Context, t *Table) error {
	if !t.untouched() {
		return nil
	}
	target := t.Target(t.Masking())
	var constraints []db.Check
	for _, check := range t.Checks {
		reads := t.Lookup(t.Reads(check.Condition, p.Backend()))
		if t.masking(db.Names(reads)...) == nil || slices.ContainsFunc(reads, func(c *db.Column) bool { return c.Unsupported != "" }) {
			continue
		}
		constraints = append(constraints, check)
		for _, c := range reads {
			if !slices.Contains(target.Columns, c) {
				target.Columns = append(target.Columns, c)
			}
		}
	}
	_, rows, err := p.sample(ctx, t, target.Columns, sampleRows)
	if rows == nil {
		return err
	}
	if _, err := p.Conn.Violations(ctx, target, rows, ""); db.ClassOf(err) == db.BadValue {
		return p.blameColumns(ctx, t, rows)
	} else if err != nil {
		return err
	}
	for _, check := range constraints {
		n, err := p.Conn.Violations(ctx, target, rows, check.Condition)
		if err != nil && db.ClassOf(err) != db.BadValue {
			return err
		}
		if c := t.masking(t.Reads(check.Condition, p.Backend())...); n > 0 || err != nil {
			p.refuse(c.Position, "%s on %s.%s breaks the check %s in %d of %d sampled rows; choose a rule that satisfies it, or drop it in a pre-script",
				c.Label, t.Name, c.Name, check.Name, max(n, 1), rows.Len())
		}
	}
	return nil
}

// blameColumns finds the masked columns, which lead the rows, whose fakes the server rejects.
func (p *Plan) blameColumns(ctx context.Context, t *Table, rows *db.Rows) error {
	for i, c := range t.Masking() {
		alone := db.NewRows(0, 1)
		for row := range rows.Len() {
			alone.Add(rows.Value(row, i))
		}
		_, err := p.Conn.Violations(ctx, t.Target([]*Column{c}), alone, "")
		if db.ClassOf(err) == db.BadValue {
			p.refuse(c.Position, "%s gives values that %s.%s (%s) does not take: %v; choose another rule", c.Label, t.Name, c.Name, c.Declared, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}
