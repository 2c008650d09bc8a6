package delphix

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

func render(sets []*ruleset) []byte {
	var job bytes.Buffer
	job.WriteString("# Imported from a Delphix inventory. Set MASKER_DATABASE, then check it with masker plan.\nrulesets:\n")
	taken := map[string]bool{}
	for i, set := range sets {
		name := set.name
		if taken[name] && set.environment != "" {
			name += " in " + set.environment
		}
		for taken[name] {
			name += "-" + strconv.Itoa(i+1)
		}
		taken[name] = true
		fmt.Fprintf(&job, "  - name: %s\n    tables:\n", scalar(name))
		for _, t := range set.tables {
			t.render(&job)
		}
	}
	return job.Bytes()
}

func (t *table) render(job *bytes.Buffer) {
	name := t.name
	if strings.ContainsAny(name, `."`) {
		name = `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	fmt.Fprintf(job, "      %s:\n", scalar(name))
	for _, note := range t.notes {
		for line := range strings.SplitSeq(note, "\n") {
			fmt.Fprintf(job, "        # %s\n", printable(line))
		}
	}
	if len(t.key) > 0 {
		fmt.Fprintf(job, "        logical_key: %s\n", list(t.key))
	}
	if t.filter != "" {
		fmt.Fprintf(job, "        filter: %s\n", scalar(t.filter))
	}
	var kept, masked []string
	for _, c := range t.columns {
		if c.rule.algorithm == "" {
			kept = append(kept, c.name)
		} else {
			masked = append(masked, fmt.Sprintf("          %s: %s\n", scalar(c.name), c.rule.yaml()))
		}
	}
	if len(kept) > 0 {
		fmt.Fprintf(job, "        keep: %s\n", list(kept))
	}
	if len(masked) > 0 {
		job.WriteString("        columns:\n" + strings.Join(masked, ""))
	}
}

func (r rule) yaml() string {
	text := r.algorithm
	if r.format != "" {
		text = fmt.Sprintf("{algorithm: %s, format: %s}", r.algorithm, scalar(r.format))
	}
	if r.note != "" {
		text += " # " + printable(r.note)
	}
	return text
}

func list(names []string) string {
	items := make([]string, len(names))
	for i, name := range names {
		items[i] = scalar(name)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

var (
	plainName = regexp.MustCompile(`^[A-Za-z_][\w$]*$`)
	yamlWord  = regexp.MustCompile(`^(?i:null|true|false|yes|no|on|off|y|n)$`)
)

// scalar spells text so that YAML reads it back as that text, on one line, wherever it stands.
func scalar(text string) string {
	switch {
	case plainName.MatchString(text) && !yamlWord.MatchString(text):
		return text
	case strings.ContainsAny(text, `"\`) && printable(text) == text:
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	// Each of Go's escapes means the same in YAML.
	return strconv.Quote(text)
}

// printable keeps text from breaking out of a comment.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if strconv.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}
