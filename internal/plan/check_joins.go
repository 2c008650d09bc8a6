package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/masker/masker/internal/db"
)

// checkJoins makes sure that every foreign key will still hold.
func (p *Plan) checkJoins(ctx context.Context, t *Table) error {
	for _, o := range t.Objects {
		var err error
		switch {
		case o.Kind != db.ForeignKey:
		case t.Truncate():
			err = p.checkOrphans(ctx, t, o)
		case p.touches(t, o) == nil:
		case p.generatedKey(t, o):
			p.refuse(t.Entry.Position, "the %s uses a column generated from a masked one, which no rule can follow; drop the key in a pre-script", o)
		case p.halfMasked(t, o):
			p.refuse(t.Entry.Position, "an earlier run masked the other end of the %s, so %s may already hold fakes; refresh the database, or use --again if it holds originals", o, t.Name)
		case o.Table == t.Name:
			err = p.checkJoin(ctx, t, p.Table(o.Parent), o)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// halfMasked tells whether the key is new since a finished run masked its far end.
func (p *Plan) halfMasked(t *Table, o db.Object) bool {
	far, farColumns, nearColumns := p.Table(o.Parent), o.ParentColumns, o.Columns
	if o.Table != t.Name {
		far, farColumns, nearColumns = p.Table(o.Table), o.Columns, o.ParentColumns
	}
	if p.Again || far == nil {
		return false
	}
	for i, name := range farColumns {
		c, near := far.column(name), t.masking(nearColumns[i])
		unfinished := far.Record != nil && far.Record.Work != nil && slices.Contains(far.Record.Work.Columns, name)
		if c != nil && c.Done && !unfinished && near != nil && near.Record == nil {
			return true
		}
	}
	return false
}

func (p *Plan) generatedKey(t *Table, o db.Object) bool {
	names := o.Columns
	if o.Table != t.Name {
		names = o.ParentColumns
	}
	return slices.ContainsFunc(t.Lookup(names), func(c *db.Column) bool {
		return c.Generated != "" && t.masking(t.sources(p.Backend(), []string{c.Name})...) != nil
	})
}

// checkJoin looks for a child and a parent of which the filters select only one.
func (p *Plan) checkJoin(ctx context.Context, child, parent *Table, o db.Object) error {
	if parent == nil || parent.unsound || child.Filter+parent.Filter == "" || !child.untouched() || !parent.untouched() || p.touches(parent, o) == nil {
		return nil
	}
	var on []string
	side := func(t *Table, columns []string) string {
		cells := db.List(t.Lookup(columns), func(i int, c *db.Column) string { return fmt.Sprintf("%s k%d", p.Backend().Quote(c.Name), i) })
		return fmt.Sprintf("(SELECT %s, %s selected FROM %s)", cells, db.Test(cmp.Or(t.Filter, "1 = 1")), t.From)
	}
	for i := range o.Columns {
		on = append(on, fmt.Sprintf("c.k%d = p.k%[1]d", i))
	}
	n, err := db.Count(ctx, p.Conn, fmt.Sprintf("SELECT COUNT(*) FROM %s c JOIN %s p ON %s WHERE c.selected <> p.selected",
		side(child, o.Columns), side(parent, o.ParentColumns), strings.Join(on, " AND ")))
	if n > 0 {
		p.refuse(child.Entry.Position, "the filters would mask only one end of the foreign key %s from %s to %s, for %s; give both tables filters that agree",
			o.Name, child.Name, parent.Name, plural(n, "row"))
	}
	return err
}

// checkOrphans looks for rows that refer to a table that is to be emptied.
func (p *Plan) checkOrphans(ctx context.Context, t *Table, o db.Object) error {
	if child := p.Table(o.Table); o.Parent != t.Name || child != nil && child.Truncate() {
		return nil
	}
	if err := p.describe(ctx, []db.Name{o.Table}); err != nil {
		return err
	}
	var referring []string
	for _, name := range o.Columns {
		referring = append(referring, p.Backend().Quote(name)+" IS NOT NULL")
	}
	n, err := db.CountRows(ctx, p.Conn, p.catalog[o.Table], referring...)
	if n > 0 {
		p.refuse(t.Entry.Position, "%s cannot be emptied, since %s refers to it in %s through %s; truncate that table too, or clear the references in a pre-script",
			t.Name, o.Table, plural(n, "row"), o.Name)
	}
	return err
}
