package plan

import (
	"context"

	"github.com/masker/masker/internal/db"
	"github.com/masker/masker/internal/tally"
)

// Tally reads the columns of the whole table. Of a truncated table it only counts the rows.
func (p *Plan) Tally(ctx context.Context, t *Table, columns []*Column) (tally.Tally, error) {
	if t.Truncate() || len(columns) == 0 {
		found := tally.New(len(columns))
		err := p.Streams.Do(ctx, func(ctx context.Context, c db.Conn) (err error) {
			found.Rows, err = db.CountRows(ctx, c, t.Table)
			return err
		})
		return found, err
	}
	target := t.Target(columns)
	target.Key = nil // a logical key may have stopped being one
	return p.Streams.Sum(ctx, db.Selection{Target: target}, p.Hasher)
}

// Mismatches returns those of the columns whose values are not what their records sum up.
func (p *Plan) Mismatches(ctx context.Context, t *Table, columns []*Column) (failing []*Column, err error) {
	if len(columns) == 0 {
		return nil, nil
	}
	found, err := p.Tally(ctx, t, columns)
	if err != nil {
		return nil, err
	}
	for i, c := range columns {
		if found.Rows != c.Record.Rows+c.Record.Left || found.Columns[i].Sum != c.Record.Sum {
			failing = append(failing, c)
		}
	}
	return failing, nil
}
