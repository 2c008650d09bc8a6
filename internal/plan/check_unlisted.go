package plan

import (
	"context"
	"slices"
	"strings"

	"github.com/masker/masker/internal/db"
	"github.com/masker/masker/internal/suggest"
	"github.com/masker/masker/rulesets"
)

// Unruled is a table's stored columns that have no rule.
type Unruled struct {
	Table   *db.Table
	Columns []*db.Column
}

// Unruled lists, for the job's schemas, the columns that have no rule, not even keep.
func (p *Plan) Unruled(ctx context.Context) ([]Unruled, error) {
	var schemas []string
	for _, name := range p.Job.Schemas {
		found := p.findSchemas(name)
		if len(found) == 0 {
			p.refuse(p.setting("schemas"), "the account sees no tables in a schema %q%s", name, suggest.Hint(name, p.schemas()))
		}
		schemas = append(schemas, found...)
	}
	planned := map[db.Name]*Table{}
	for _, t := range p.Tables {
		planned[t.Name] = t
		if p.Job.Schemas == nil && !slices.Contains(schemas, t.Name.Schema) {
			schemas = append(schemas, t.Name.Schema)
		}
	}
	names := slices.DeleteFunc(slices.Clone(p.names), func(n db.Name) bool { return n.Own() || !slices.Contains(schemas, n.Schema) })
	if err := p.describe(ctx, names); err != nil {
		return nil, err
	}
	var all []Unruled
	for _, name := range names {
		columns := p.catalog[name].Stored()
		if t := planned[name]; t != nil {
			columns = slices.DeleteFunc(columns, func(c *db.Column) bool {
				_, kept := t.Kept[c.Name]
				return kept || t.Truncate() || t.column(c.Name) != nil
			})
		}
		if len(columns) > 0 {
			all = append(all, Unruled{p.catalog[name], columns})
		}
	}
	return all, nil
}

func (p *Plan) checkUnlisted(ctx context.Context) error {
	if p.Job.Unlisted == rulesets.UnlistedIgnore {
		return nil
	}
	tables, err := p.Unruled(ctx)
	for _, u := range tables {
		p.Unlisted += len(u.Columns)
		if p.Job.Unlisted != rulesets.UnlistedFail {
			continue
		}
		at := p.setting("unlisted")
		if t := p.Table(u.Table.Name); t != nil {
			at = t.Entry.Position
		}
		p.refuse(at, "%s has no rule for %s, and the job says unlisted: fail; give each a rule, or list it under keep", u.Table.Name, strings.Join(db.Names(u.Columns), ", "))
	}
	if p.Unlisted > 0 && p.Job.Unlisted != rulesets.UnlistedFail {
		p.warn(p.setting("unlisted"), "no rule covers %s in %s; masker discover --job lists them",
			plural(int64(p.Unlisted), "column"), plural(int64(len(tables)), "table"))
	}
	return err
}
