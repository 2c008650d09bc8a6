package sqlite

import (
	"regexp"
	"slices"
	"strings"

	"github.com/masker/masker/internal/db"
)

// No pragma shows checks, generated expressions or a partial index's condition, so they are read from the definitions.

var token = regexp.MustCompile(`(?s)--[^\n]*|/\*.*?\*/|[xX]?(?:'[^']*')+|(?:"[^"]*")+|(?:` + "`[^`]*`" + `)+|\[[^\]]*\]|[\pL\pN_$]+|\s+|.`)

// tokens cuts SQL into pieces that join up to it again, with a space for each comment.
func tokens(sql string) []string {
	pieces := token.FindAllString(sql, -1)
	for i, piece := range pieces {
		if strings.HasPrefix(piece, "--") || strings.HasPrefix(piece, "/*") {
			pieces[i] = " "
		}
	}
	return pieces
}

// terms returns the tokens less white space, with whatever stands in parentheses as one.
func terms(sql string) []string {
	var all []string
	depth := 0
	for _, t := range tokens(sql) {
		if depth > 0 {
			all[len(all)-1] += t
		} else if strings.TrimSpace(t) != "" {
			all = append(all, t)
		}
		switch t {
		case "(":
			depth++
		case ")":
			depth--
		}
	}
	return all
}

func isGroup(term string) bool  { return len(term) > 1 && term[0] == '(' }
func inner(group string) string { return group[1 : len(group)-1] }

type tableDefinition struct {
	checks       []db.Check
	generated    map[int]string // by column position
	folded       map[int]bool
	withoutRowid bool
}

func parseTable(sql string) tableDefinition {
	d := tableDefinition{generated: map[int]string{}, folded: map[int]bool{}}
	outer := terms(sql)
	at := slices.IndexFunc(outer, isGroup)
	if at < 0 {
		return d
	}
	d.withoutRowid = slices.ContainsFunc(outer[at:], func(t string) bool { return strings.EqualFold(t, "WITHOUT") })
	body, column := terms(inner(outer[at])), 0
	for i := 0; i+1 < len(body); i++ {
		switch word, next := strings.ToUpper(body[i]), body[i+1]; {
		case word == ",":
			column++
		case word == "COLLATE":
			d.folded[column] = strings.Contains(strings.ToUpper(next), "NOCASE")
		case word == "AS" && isGroup(next):
			d.generated[column] = inner(next)
		case word == "CHECK" && isGroup(next):
			check := db.Check{Name: "CHECK " + next, Condition: inner(next)}
			if i >= 2 && strings.EqualFold(body[i-2], "CONSTRAINT") {
				check.Name = body[i-1]
			}
			d.checks = append(d.checks, check)
		}
	}
	return d
}

// parseIndex returns an index's key and its condition.
func parseIndex(sql string) (key, where string) {
	all := terms(sql)
	at := slices.IndexFunc(all, isGroup)
	if at < 0 {
		return "", ""
	}
	key = all[at]
	if at+1 < len(all) {
		_, rest, _ := strings.Cut(strings.Join(tokens(sql), ""), key)
		where = strings.TrimSpace(strings.TrimSpace(rest)[len("WHERE"):])
	}
	return key, where
}

var sortOrder = regexp.MustCompile(`(?i)\b(ASC|DESC)\s*$`)

// keyParts cuts an index's key at its commas, and drops each part's sort order.
func keyParts(key string) []string {
	parts, depth := []string{""}, 0
	for _, t := range tokens(inner(key)) {
		switch {
		case t == "(":
			depth++
		case t == ")":
			depth--
		case t == "," && depth == 0:
			parts, t = append(parts, ""), ""
		}
		parts[len(parts)-1] += t
	}
	for i, part := range parts {
		parts[i] = strings.TrimSpace(sortOrder.ReplaceAllString(part, ""))
	}
	return parts
}
