package plan

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/masker/masker/internal/db"
	"github.com/masker/masker/internal/sqltext"
)

// namesPerQuery stays under Oracle's limit on a list.
const namesPerQuery = 500

// readDefinitions learns the words of the views and functions that the job's conditions name, and of those that
// they name in turn.
func (p *Plan) readDefinitions(ctx context.Context) error {
	p.definitions = map[string][]string{}
	var queue []string
	asked := map[string]bool{}
	learn := func(sql string) []string {
		words := sqltext.Names(sql, p.Backend().Syntax())
		for _, word := range fold(words) {
			if !asked[word] {
				asked[word], queue = true, append(queue, word)
			}
		}
		return words
	}
	for _, t := range p.Tables {
		for _, c := range t.conditions() {
			learn(c.sql)
		}
	}
	for len(queue) > 0 {
		names := queue[:min(len(queue), namesPerQuery)]
		queue = queue[len(names):]
		binds := make([]string, len(names))
		for i := range binds {
			binds[i] = "LOWER(" + p.Backend().Placeholder(i+1) + ")"
		}
		rows, err := p.Conn.Query(ctx, fmt.Sprintf("SELECT name, body FROM (%s) d WHERE LOWER(name) IN (%s)", p.Backend().Definitions(), strings.Join(binds, ", ")), names...)
		if err != nil {
			return err
		}
		for _, row := range rows {
			name := strings.ToLower(row[0])
			p.definitions[name] = append(p.definitions[name], learn(row[1])...)
		}
	}
	return nil
}

// words returns the words of the SQL, and then as a subquery those of each view and function that it reaches.
// A definition that the account may not read, or that builds its SQL as text, hides what it reads.
func (p *Plan) words(t *Table, sql string) []string {
	words := sqltext.Names(sql, p.Backend().Syntax())
	var seen []string
	if !slices.Contains(fold(words), "select") {
		seen = fold(t.Reads(sql, p.Backend())) // a column may have a view's name
	}
	for i := 0; i < len(words); i++ {
		name := strings.ToLower(words[i])
		if body, defined := p.definitions[name]; defined && !slices.Contains(seen, name) {
			words, seen = append(append(words, "SELECT"), body...), append(seen, name)
		}
	}
	return words
}

// Roams tells whether a case of the table may read other rows than the one at hand, by ways that no check can follow.
func (p *Plan) Roams(t *Table) bool {
	return slices.ContainsFunc(p.Layout(t, nil).Select(db.Selection{}).Tests, func(when string) bool {
		return slices.Contains(fold(p.words(t, when)), "select")
	})
}
