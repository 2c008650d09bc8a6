package plan

import (
	"context"
	"slices"

	"github.com/masker/masker/algorithms"
	"github.com/masker/masker/internal/db"
	"github.com/masker/masker/internal/journal"
	"github.com/masker/masker/internal/rowmask"
	"github.com/masker/masker/internal/tally"
	"github.com/masker/masker/rulesets"
)

// BindReadOnly binds a job as depth ReadOnly does, but runs no check. It serves a part of work that has been checked.
func BindReadOnly(ctx context.Context, in Input) (p *Plan, err error) {
	p = &Plan{Input: in, Hasher: tally.NewHasher(in.Key), catalog: map[db.Name]*db.Table{}, depth: ReadOnly}
	if p.set, err = algorithms.NewSet(p.Key, p.Job.Rules, p.Algorithms...); err != nil {
		return nil, err
	}
	if p.Server, err = p.Conn.Server(ctx); err != nil {
		return nil, err
	}
	if err := p.bind(ctx, true); err != nil {
		return nil, err
	}
	if len(p.Problems) > 0 {
		return nil, sorted(p.Problems)
	}
	return p, nil
}

// AcceptMasked marks as done the columns of each table that a finished run masked just as the job would, so that an
// unload does not mask them twice. Whether they still hold what that run wrote is for the caller to check.
// Any other trace of a run in a table is added to the plan's problems.
func (p *Plan) AcceptMasked(ctx context.Context) error {
	for _, t := range p.Tables {
		masked := slices.IndexFunc(t.Columns, func(c *Column) bool { return c.Record != nil })
		differs := slices.IndexFunc(t.Columns, func(c *Column) bool {
			return c.Record == nil || c.Record.Key != p.Key.Fingerprint() || c.Record.Rule != c.Fingerprint || c.Record.Filter != t.FilterDigest()
		})
		switch {
		case t.Truncate():
		case t.Record != nil:
			p.refuse(t.Entry.Position, "an unfinished run has begun %s, so it may be half masked; finish that run first", t.Name)
		case masked >= 0 && differs >= 0:
			p.refuse(t.Columns[differs].Position, "a run has masked %s, but not its column %s with this rule, filter and key; run this job on it first, or unload a fresh copy",
				t.Name, t.Columns[differs].Name)
		case masked >= 0:
			for _, c := range t.Columns {
				c.Done = true
			}
		}
	}
	return p.checkOtherJournals(ctx)
}

func (p *Plan) checkOtherJournals(ctx context.Context) error {
	for _, schema := range journal.Schemas(p.names) {
		if schema == p.Journal.Schema {
			continue
		}
		state, err := journal.New(p.Backend(), schema).Load(ctx, p.Conn)
		if db.ClassOf(err) == db.Lost {
			return err
		}
		for _, t := range p.Tables {
			if slices.ContainsFunc(t.Masking(), func(c *Column) bool { return state.Table(t.Name) != nil || state.Column(t.Name, c.Name) != nil }) {
				p.refuse(t.Entry.Position, "the journal in schema %s has records of %s; set journal_schema: %[1]s, so that nothing is masked twice", schema, t.Name)
			}
		}
	}
	return nil
}

// WholeLayout lays out every stored column of every row. The rows that the filter leaves come out as they are, and
// the layout's test db.Not(t.Filter) tells which they are.
func (p *Plan) WholeLayout(t *Table) (*rowmask.Layout, error) {
	all := rules(t.Masking())
	if t.Filter != "" {
		keep, err := p.set.Compile(rulesets.Rule{Algorithm: "keep"}, algorithms.Type{Kind: algorithms.Text})
		if err != nil {
			return nil, err
		}
		for i, r := range all {
			all[i].Cases = append([]rowmask.Case{{When: db.Not(t.Filter), Masker: keep}}, r.Cases...)
		}
	}
	return rowmask.NewLayout(all, t.Stored(), p.Hasher, p.Job.Strict), nil
}
