package engine_test

import (
	"testing"

	"github.com/masker/masker/internal/engine"
	"github.com/masker/masker/reports"
)

const cards = accounts + "create table u(id int primary key, w varchar(40)); insert into u select i, 'card-' || (1000000 + i) from n where i < 50;"

// uses are the places where a condition can decide that a card stays as it is.
var uses = map[string]func(condition string) string{
	"filter": func(condition string) string { return `u: {filter: "` + condition + `", columns: {w: characters}}` },
	"case": func(condition string) string {
		return `u: {columns: {w: [{when: "` + condition + `", algorithm: characters}, keep]}}`
	},
}

const maskAccounts = "t: {columns: {v: characters}}, "

func TestConditionsThatReachMaskedValuesAreRefused(t *testing.T) {
	const views = `create view wanted as select id from t where v like 'account-%'; create view "Outer" as select id from wanted;
create view w as select v from t; create view low as select id from t where id < 10;`
	on(t, "all", 200, cards+views, func(t *testing.T, f *fixture) {
		conditions := []string{"id in (select id from wanted)", "id in (select id from \\\"Outer\\\")"}
		switch f.Kind {
		case "postgres":
			f.Exec(t, "create function named(n int) returns boolean language plpgsql as $$ begin return n in (select id from wanted); end $$")
			conditions = append(conditions, "named(id)")
		case "mysql":
			f.Exec(t, "create function named(n int) returns boolean reads sql data return n in (select id from wanted)")
			conditions = []string{conditions[0], "id in (select id from `Outer`)", "NAMED(id)"}
		}
		for _, use := range uses {
			for _, condition := range conditions {
				f.refuses(job("", maskAccounts+use(condition)), "reads v of")
			}
		}
		if _, err := engine.Plan(t.Context(), f.options(job("", maskAccounts+uses["case"]("w like 'card%'"))), 0); err != nil {
			t.Errorf("a column was taken for the view of its name: %v", err)
		}
		f.ends(f.options(job("", maskAccounts+uses["case"]("id in (select id from low)"))), reports.Done)
		f.maskedOnce("select 'card-' || (1000000 + id), w from u where id < 10", "characters")
		f.gives("select count(*) from u where w like 'card-%'", "40")
		f.refuses(job("", `u: {columns: {id: [{when: "id in (select id from wanted)", algorithm: characters}, keep]}}`), "an earlier run masked")
	})
}

// The function builds its SQL as text, so no plan can tell that it reads t.v.
func TestConditionsThatChangeInSecretAreAMismatch(t *testing.T) {
	const hidden = `create function wanted(n int) returns boolean language plpgsql as $$
declare yes boolean; begin execute 'select v like ''account-%'' from t where id = ' || n into yes; return yes; end $$;`
	for name, use := range uses {
		for _, strategy := range []string{"update", "rewrite"} {
			t.Run(name+" "+strategy, func(t *testing.T) {
				on(t, "postgres", 200, cards+hidden, func(_ *testing.T, f *fixture) {
					text := job("streams: 1\nverify: false\nstrategy: "+strategy, maskAccounts+use("wanted(id)"))
					f.ends(f.options(text), reports.Mismatch, name)
					f.ends(f.options(text), reports.Mismatch)
				})
			})
		}
	}
}

func TestCasesThatReadOtherRowsResume(t *testing.T) {
	on(t, "all", 200, cards, func(_ *testing.T, f *fixture) {
		text := job("streams: 1\ncommit_size: 10", maskAccounts+uses["case"]("id in (select id from t where id < 30)"))
		f.killUntilDone(text)
		f.maskedOnce("select 'card-' || (1000000 + id), w from u where id < 30", "characters")
		f.gives("select count(*) from u where w like 'card-%'", "20")
	})
}
