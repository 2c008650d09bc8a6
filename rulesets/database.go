package rulesets

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var variable = regexp.MustCompile(`\$\{([A-Za-z_][A-Za-z0-9_]*)\}`)

// DatabaseURL returns the job's database with each ${NAME} taken from the environment, or "" if the job names none.
// Any other $ stays. A relative SQLite path that is written in the file is relative to the file.
// The error is [Problems], and never quotes the URL.
func (j *Job) DatabaseURL() (string, error) {
	at := j.Lines["database"]
	var problems Problems
	if strings.Contains(variable.ReplaceAllString(j.Database, "-"), "${") {
		problems = append(problems, at.Problemf("database has a ${ that is not of the form ${NAME}; in a password, write $ as %%24"))
	}
	url := variable.ReplaceAllStringFunc(j.Database, func(reference string) string {
		name := reference[len("${") : len(reference)-len("}")]
		value, set := os.LookupEnv(name)
		if !set {
			problems = append(problems, at.Problemf("database needs the environment variable %s, which is not set; export it, or pass --database", name))
		}
		return value
	})
	// An empty result would pass for "no database", and another one would be masked in its place.
	if problems == nil && url == "" && j.Database != "" {
		problems = append(problems, at.Problemf("database is empty once its variables are expanded; give them values, or pass --database"))
	}
	if problems != nil {
		return "", problems
	}
	const scheme = "sqlite:"
	if written, ok := strings.CutPrefix(j.Database, scheme); ok && written != "" && !strings.HasPrefix(written, "${") {
		if path := url[len(scheme):]; !filepath.IsAbs(path) {
			return scheme + filepath.Join(at.Dir, path), nil
		}
	}
	return url, nil
}
