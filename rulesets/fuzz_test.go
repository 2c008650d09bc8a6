package rulesets

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func FuzzLoad(f *testing.F) {
	f.Add(someRuleset + "pre_scripts:\n- sql: |\n    a\nunload: {memory_limit: 1GB}")
	f.Add(withTables("\"a\".\"b\": &t {columns: {x: [{when: a, algorithm: b}, keep]}}\nc: {<<: *t, split: hash}"))
	path := filepath.Join(f.TempDir(), "job.yaml")
	f.Fuzz(func(t *testing.T, text string) {
		// A job can name files, which have to stay within the test's folder.
		if strings.ContainsAny(text, `/\`) {
			t.Skip()
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		job, err := Load(path)
		if err == nil {
			equal(t, throughJSON(t, job), job)
		} else if problems, _ := errors.AsType[Problems](err); len(problems) == 0 {
			t.Fatalf("the error lists no problems: %v", err)
		}
	})
}

func FuzzTableName(f *testing.F) {
	f.Add(`"My App"."a""b"`)
	f.Add("crm . t")
	f.Fuzz(func(t *testing.T, key string) {
		schema, name, ok := parseTableName(key)
		if !ok {
			return
		}
		quoted := func(part string) string { return `"` + strings.ReplaceAll(part, `"`, `""`) + `"` }
		spelled := quoted(name)
		if schema != "" {
			spelled = quoted(schema) + "." + spelled
		}
		if s, n, ok := parseTableName(spelled); !ok || s != schema || n != name {
			t.Fatalf("%q is %q, %q, but %q is %q, %q", key, schema, name, spelled, s, n)
		}
	})
}
