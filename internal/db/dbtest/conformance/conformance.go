// Package conformance is the one suite that every back end passes. It tests the promises of package db's interfaces.
package conformance

import (
	"testing"

	"github.com/masker/masker/internal/db"
)

// Run tests a back end whose default schema is free for scratch tables, and holds no journal. It drops what it makes.
func Run(t *testing.T, backend db.Backend) {
	for _, c := range []struct {
		name string
		test func(*fixture)
	}{
		{"sessions", sessions},
		{"transactions", transactions},
		{"locks", locks},
		{"journal", journalTables},
		{"catalog", catalog},
		{"odd names", oddNames},
		{"objects", objects},
		{"every type", everyType},
		{"NULL and empty", nullAndEmpty},
		{"long text", longText},
		{"violations", violations},
		{"copy", scratchCopy},
		{"splits", eachLayout(splits)},
		{"address order", eachLayout(addressOrder)},
		{"update", eachLayout(updateByAddress)},
		{"refill", eachLayout(refill)},
		{"empty table", emptyTable},
		{"selections", selections},
		{"fetch bounds", fetchBounds},
		{"emit", emit},
		{"rollback", rollback},
		{"hold", hold},
		{"marks", marks},
		{"leftovers", leftovers},
		{"bad values", badValues},
		{"other errors", otherErrors},
		{"deadlock", deadlock},
		{"snapshot", snapshot},
	} {
		t.Run(c.name, func(t *testing.T) { c.test(newFixture(t, backend)) })
	}
}
