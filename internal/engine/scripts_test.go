package engine_test

import (
	"testing"

	"github.com/masker/masker/reports"
)

func TestPostScriptsMayDropAMaskedColumn(t *testing.T) {
	on(t, "all", 20, accounts, func(_ *testing.T, f *fixture) {
		f.ends(f.options(job(`post_scripts: [{sql: "alter table t drop column v; delete from t where id > 5"}]`, "t: {columns: {v: characters}}")), reports.Done)
		f.gives("select count(*) from t", "5")
	})
}
