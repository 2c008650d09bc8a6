package conformance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/masker/masker/algorithms"
	"github.com/masker/masker/internal/db"
)

// sampleTable makes a table with an id, then a column for each sample.
func (f *fixture) sampleTable() (*db.Table, []db.Sample) {
	samples, columns := f.backend.Samples(), []string{"id INTEGER PRIMARY KEY"}
	for i, s := range samples {
		columns = append(columns, fmt.Sprintf("c%d %s", i, s.Declared))
	}
	return f.create("conform_samples", "("+strings.Join(columns, ", ")+")"), samples
}

func everyType(f *fixture) {
	t, samples := f.sampleTable()
	target := db.Target{Table: t, Columns: t.Columns[1:]}
	var literals, texts []string
	for i, s := range samples {
		literals, texts = append(literals, s.Literal), append(texts, s.Text)
		f.expect(target.Columns[i].Unsupported == "", "%s is unsupported: %s", s.Declared, target.Columns[i].Unsupported)
	}
	nulls := slices.Repeat([]string{null}, len(samples))
	byID := func(id int) []row { return f.addressed(target, fmt.Sprint("id = ", id)) }
	holds := func(when string, id int, want []string) {
		for i, got := range byID(id)[0].values {
			f.expect(got == want[i], "%s, a %s reads %q, want %q", when, samples[i].Declared, got, want[i])
		}
	}
	f.exec(f.conn, "INSERT INTO conform_samples VALUES (1, "+strings.Join(literals, ", ")+")")
	holds("from a literal", 1, texts)

	f.transact(func() error {
		return f.insert(whole(t), pack(len(t.Columns), []string{"2"}, texts, []string{"3"}, nulls))
	})
	holds("after Insert", 2, texts)
	holds("after Insert", 3, nulls)

	for _, step := range []struct {
		id     int
		values []string
	}{{1, texts}, {2, nulls}, {3, texts}} {
		rows := byID(step.id)
		f.transact(func() error { return f.update(f.conn, target, rows, setTo(step.values...)) })
		holds("after Update", step.id, step.values)
	}
	n, err := f.conn.Violations(f.ctx, target, pack(len(samples), texts, nulls), "c0 IS NOT NULL")
	f.expect(n == 1 && err == nil, "Violations gives %d, %v; want 1", n, err)
}

func nullAndEmpty(f *fixture) {
	t, _ := f.sampleTable()
	target := db.Target{Table: t, Columns: slices.DeleteFunc(slices.Clone(t.Columns), func(c *db.Column) bool {
		// A binary type of fixed width pads what it is given.
		sized := c.Type.Kind == algorithms.Binary && c.Type.MaxBytes > 0 && c.Type.MaxBytes < 100
		return c.Array || sized || c.Type.Kind != algorithms.Text && c.Type.Kind != algorithms.Binary
	})}
	f.exec(f.conn, "INSERT INTO conform_samples (id) VALUES (1)")
	empties := slices.Repeat([]string{""}, len(target.Columns))
	rows := f.addressed(target)
	f.transact(func() error {
		f.check(f.update(f.conn, target, rows, setTo(empties...)))
		return f.insert(db.Target{Table: t, Columns: slices.Concat(t.Columns[:1], target.Columns)}, pack(1+len(empties), []string{"2"}, empties))
	})
	// Where the server itself takes the empty string for NULL, a back end can only agree.
	conflated := f.count(f.conn, t, "'' IS NULL") > 0
	for _, r := range f.addressed(target) {
		for i, c := range target.Columns {
			nulls := f.count(f.conn, t, f.backend.Quote(c.Name)+" IS NULL")
			kept, nulled := r.values[i] == "" && nulls == 0, r.values[i] == null && nulls == 2
			f.expect(kept || conflated && nulled, "an empty %s reads %q, and is NULL in %d rows", c.Declared, r.values[i], nulls)
		}
	}

	people := f.people(0)
	var want []row
	for i, text := range []string{null, "NULL", `\N`, `\.`, " padded ", "007", "1e3", "a\tb\r\nc", `'";--`, "{a,b}", "?", ":1", "$1"} {
		want = append(want, row{values: []string{fmt.Sprint(i), text}})
	}
	f.fill(people, len(want), func(i int) []string { return want[i].values })
	f.equal("awkward text after Insert", f.content(f.conn, people), sorted(want))
	rows = f.addressed(lastColumn(people))
	f.transact(func() error { return f.update(f.conn, lastColumn(people), rows, slices.Clone) })
	f.equal("awkward text after Update", f.content(f.conn, people), sorted(want))
}

// longText uses the journal's body, which is the longest text type that a back end has.
func longText(f *fixture) {
	records, _ := f.createJournal()
	long := strings.Repeat(`it's \ long `, 100_000)
	f.fill(records, 2, func(i int) []string { return []string{"k", "s", fmt.Sprint(i), long[:1+i*(len(long)-1)]} })
	rows := f.addressed(lastColumn(records))
	f.transact(func() error { return f.update(f.conn, lastColumn(records), rows, exclaim) })
	f.equal("long text", sorted(f.addressed(lastColumn(records))), []string{"i!", long + "!"})
}

func violations(f *fixture) {
	t := whole(f.people(3))
	before := f.content(f.conn, t.Table)
	rows := pack(2, []string{"7", "a"}, []string{"50", "b"}, []string{"100", null})
	for condition, want := range map[string]int{"id < 10": 2, "name <> 'a'": 1, "conform_people.id > 0 OR name = 'z'": 0, "name IS NOT NULL": 1} {
		n, err := f.conn.Violations(f.ctx, t, rows, condition)
		f.expect(n == want && err == nil, "%s: got %d, %v; want %d", condition, n, err, want)
	}
	n, err := f.conn.Violations(f.ctx, t, repack(f.addressed(t), exclaim), "name <> 'person 2!'")
	f.expect(n == 1 && err == nil, "rows with lead cells: got %d, %v; want 1", n, err)
	if !t.Columns[0].Numeric {
		_, err := f.conn.Violations(f.ctx, t, pack(2, []string{secret, "a"}), "id > 0")
		f.refused("Violations of text in an integer column", err, db.BadValue)
	}
	f.equal("after Violations", f.content(f.conn, t.Table), before)
}

func scratchCopy(f *fixture) {
	t := f.people(30)
	f.exec(f.conn, f.backend.Copy(t, db.Name{Schema: t.Name.Schema, Table: "conform_copy"}, 10)...)
	duplicate := f.adopt("conform_copy")
	f.equal("the columns", db.Names(duplicate.Columns), db.Names(t.Columns))
	f.equal("the primary key", duplicate.Primary, t.Primary)
	all, copied := f.content(f.conn, t), f.content(f.conn, duplicate)
	f.expect(len(copied) == 10 && !slices.ContainsFunc(copied, func(line string) bool { return !slices.Contains(all, line) }), "the copy holds %q", copied)
}
