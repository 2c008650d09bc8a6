package rulesets

import (
	"regexp"
	"strings"
)

// A part of a name is in double quotes as in SQL, or else runs up to a dot.
const namePart = `\s*("(?:[^"]|"")+"|[^".\s][^".]*)\s*`

var tableName = regexp.MustCompile(`^(?:` + namePart + `\.)?` + namePart + `$`)

func parseTableName(key string) (schema, name string, ok bool) {
	match := tableName.FindStringSubmatch(key)
	if match == nil {
		return "", "", false
	}
	name = unquoteName(match[2])
	return unquoteName(match[1]), name, name != ""
}

func unquoteName(part string) string {
	if !strings.HasPrefix(part, `"`) {
		return strings.TrimSpace(part)
	}
	return strings.ReplaceAll(part[1:len(part)-1], `""`, `"`)
}
