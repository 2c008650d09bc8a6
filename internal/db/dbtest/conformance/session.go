package conformance

import (
	"strings"
	"time"

	"github.com/masker/masker/internal/db"
)

// insertValues binds a value for each of the table's columns.
func (f *fixture) insertValues(t *db.Table, values ...string) error {
	binds := db.List(t.Columns, func(i int, _ *db.Column) string { return f.backend.Placeholder(i + 1) })
	_, err := f.conn.Exec(f.ctx, "INSERT INTO "+db.Qualified(f.backend, t.Name)+" VALUES ("+binds+")", values...)
	return err
}

func sessions(f *fixture) {
	t := f.people(3)
	const awkward = `it's \ ? :1 $1`
	f.check(f.insertValues(t, "4", awkward))
	f.exec(f.conn, "INSERT INTO conform_people VALUES (5, NULL)", "INSERT INTO conform_people VALUES (6, '? :1 $1')")
	for _, purpose := range []db.Purpose{db.Work, db.Batches, db.Scripts} {
		c := f.connect(purpose)
		rows, err := c.Query(f.ctx, "SELECT name, id FROM conform_people WHERE id > "+f.backend.Placeholder(1)+" ORDER BY id", "3")
		f.check(err)
		f.equal("a query on another connection", db.FirstCells(rows), []string{awkward, "", "? :1 $1"})
	}
	n, err := f.conn.Exec(f.ctx, "UPDATE conform_people SET name = name WHERE id < 3")
	f.expect(n == 2 && err == nil, "an UPDATE that matches 2 rows and changes none gives %d, %v", n, err)
}

func transactions(f *fixture) {
	t, other := f.people(3), f.connect(db.Work)
	f.check(f.conn.Begin(f.ctx))
	f.expect(f.count(f.conn, t) == 3, "a transaction does not see the rows")
	if !f.server.OneWriter {
		f.exec(other, "UPDATE conform_people SET name = 'new' WHERE id = 1")
		f.expect(f.count(f.conn, t, "name = 'new'") == 1, "a statement does not see what was committed before it")
	}
	f.exec(f.conn, "DELETE FROM conform_people WHERE id = 3")
	f.expect(f.count(other, t) == 3, "others see what is not committed")
	f.check(f.conn.Commit(f.ctx))
	f.expect(f.count(other, t) == 2, "others do not see what is committed")

	f.check(other.Begin(f.ctx))
	f.exec(other, "DELETE FROM conform_people")
	f.disconnect(other)
	n, err := f.conn.Exec(f.ctx, "DELETE FROM conform_people")
	f.expect(n == 2 && err == nil, "after Close in a transaction, %d of 2 rows remain: %v", n, err)
}

func locks(f *fixture) {
	t, holder := f.people(1), f.connect(db.Work)
	lock := func(c db.Conn, n db.Name) bool {
		got, err := c.Lock(f.ctx, n)
		f.check(err)
		return got
	}
	absent := db.Name{Schema: t.Name.Schema, Table: "conform_absent"}
	f.expect(lock(holder, t.Name) && lock(holder, absent), "free locks are refused")
	for _, end := range []func(db.Conn) error{
		func(c db.Conn) error { return c.Commit(f.ctx) },
		func(c db.Conn) error { return c.Rollback(f.ctx) },
	} {
		f.check(holder.Begin(f.ctx))
		f.exec(holder, "UPDATE conform_people SET name = 'held'")
		f.check(end(holder))
	}
	f.exec(holder, "CREATE INDEX conform_people_name ON conform_people (name)")
	f.expect(!lock(f.conn, t.Name) && !lock(f.conn, absent), "a lock does not outlast the holder's other work")
	f.expect(lock(f.conn, db.Name{Schema: t.Name.Schema, Table: "conform_other"}), "a lock covers other tables")
	f.exec(f.conn, "UPDATE conform_people SET name = 'free'")

	// A server takes a moment to end a session. If the lock never comes, the test's own timeout says so.
	for f.disconnect(holder); !lock(f.conn, t.Name); {
		f.check(db.Sleep(f.ctx, 5*time.Millisecond))
	}
}

func (f *fixture) createJournal() (records, fences *db.Table) {
	f.Helper()
	names, err := f.conn.Names(f.ctx)
	f.check(err)
	for _, n := range names {
		if n.Schema == f.server.Schemas[0] && strings.EqualFold(n.Table, db.RecordsTable) {
			f.Fatalf("the suite would drop the journal %s; run it in a scratch schema", n)
		}
	}
	f.check(db.RunSteps(f.ctx, f.conn, f.backend.CreateJournal(f.server.Schemas[0])))
	return f.adopt(db.RecordsTable), f.adopt(db.FencesTable)
}

func journalTables(f *fixture) {
	records, fences := f.createJournal()
	kind, subject, name, body := strings.Repeat("k", 20), strings.Repeat("s", 300), strings.Repeat("n", 200), strings.Repeat("b", 100_000)
	f.check(f.insertValues(records, kind, subject, name, body))
	f.check(f.insertValues(records, kind, strings.ToUpper(subject), name, "other"))
	f.check(f.insertValues(fences, subject, "-1", "0", strings.Repeat("e", 40)))
	f.check(f.insertValues(fences, strings.ToUpper(subject), "-1", "0", "other"))
	f.refused("a second record of one name", f.insertValues(records, kind, subject, name, "again"), db.BadValue)
	f.refused("a second fence of one thread", f.insertValues(fences, subject, "-1", "0", "again"), db.BadValue)

	schema := f.server.Schemas[0]
	f.check(db.RunSteps(f.ctx, f.conn, f.backend.CreateJournal(schema)))
	f.check(f.conn.Begin(f.ctx))
	f.exec(f.conn, "DELETE FROM "+db.Journal(f.backend, schema, db.RecordsTable), "DELETE FROM "+db.Journal(f.backend, schema, db.FencesTable))
	f.check(f.conn.Rollback(f.ctx))
	for query, want := range map[string]string{
		"SELECT body, kind, name FROM " + db.Journal(f.backend, schema, db.RecordsTable):   body,
		"SELECT part, thread, epoch FROM " + db.Journal(f.backend, schema, db.FencesTable): "-1",
	} {
		rows, err := f.conn.Query(f.ctx, query+" WHERE subject = "+f.backend.Placeholder(1), subject)
		f.check(err)
		f.equal(query, db.FirstCells(rows), []string{want})
	}
}
