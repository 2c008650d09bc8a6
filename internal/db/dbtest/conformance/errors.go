package conformance

import (
	"context"
	"errors"
	"strings"

	"github.com/masker/masker/internal/db"
)

// secret is a row's value that no error may quote.
const secret = "s3cret"

func (f *fixture) failed(what string, err error) {
	f.Helper()
	f.expect(errors.As(err, new(*db.Error)), "%s gives %v, want a database error", what, err)
	for link := err; link != nil; link = errors.Unwrap(link) {
		f.expect(!strings.Contains(link.Error(), secret), "%s quotes the value: %v", what, link)
	}
}

func (f *fixture) refused(what string, err error, class db.Class) {
	f.Helper()
	f.failed(what, err)
	f.expect(db.ClassOf(err) == class, "%s gives %v of class %d, want %d", what, err, db.ClassOf(err), class)
}

func badValues(f *fixture) {
	t := f.create("conform_strict", `(id INTEGER PRIMARY KEY, code VARCHAR(10) NOT NULL UNIQUE, n INTEGER CHECK (n > 0))`)
	f.check(f.insertValues(t, "1", secret, "1"))
	f.check(f.insertValues(t, "2", "other", "1"))
	before, target := f.content(f.conn, t), db.Target{Table: t, Columns: t.Columns[1:]}
	cases := map[string][]string{"a duplicate": {secret, "1"}, "NULL": {null, "1"}, "a failed check": {secret + "2", "0"}}
	// A server whose columns take any value enforces neither types nor widths.
	if !t.Columns[2].Numeric {
		cases["text for a number"], cases["a value too long"] = []string{"x", secret}, []string{secret + secret, "1"}
	}
	for what, values := range cases {
		rows := f.addressed(target, "id = 2")
		f.refused("Update to "+what, db.Transact(f.ctx, f.conn, func() error { return f.update(f.conn, target, rows, setTo(values...)) }), db.BadValue)
		f.refused("Insert of "+what, db.Transact(f.ctx, f.conn, func() error { return f.insert(whole(t), pack(3, []string{"3"}, values)) }), db.BadValue)
	}
	f.equal("after the failures", f.content(f.conn, t), before)
}

func otherErrors(f *fixture) {
	t := f.people(1)
	f.check(f.insertValues(t, "2", secret))
	_, err := f.conn.Query(f.ctx, "SELECT id FROM conform_absent")
	f.refused("a query of no table", err, db.Fatal)
	_, err = f.conn.Exec(f.ctx, "UPDATE conform_people SET")
	f.refused("bad syntax", err, db.Fatal)
	read := func(ctx context.Context, condition string) error {
		return f.conn.Read(ctx, db.Selection{Target: whole(t), Where: []string{condition}}, func(*db.Rows) error { return nil })
	}
	f.refused("a filter on no column", read(f.ctx, "absent = 1"), db.Fatal)
	// Some servers let this pass, and the others quote the value.
	if err := read(f.ctx, "id = 2 AND CAST(name AS DECIMAL(5)) = 1"); err != nil {
		f.failed("a filter that cannot convert a value", err)
	}
	f.expect(f.count(f.conn, t) == 2, "the connection does not work after errors")

	ended, cancel := context.WithCancelCause(f.ctx)
	cause := errors.New("paused")
	cancel(cause)
	err = read(ended, "id > 0")
	f.expect(errors.Is(err, cause), "a read whose context has ended gives %v", err)
}

func deadlock(f *fixture) {
	if f.server.OneWriter {
		f.Skip("writers take turns")
	}
	f.people(2)
	conns := []db.Conn{f.conn, f.connect(db.Batches)}
	touch := []string{"UPDATE conform_people SET name = 'x' WHERE id = 1", "UPDATE conform_people SET name = 'y' WHERE id = 2"}
	for i, c := range conns {
		f.check(c.Begin(f.ctx))
		f.exec(c, touch[i])
	}
	outcomes := make(chan error, len(conns))
	for i, c := range conns {
		go func() {
			_, err := c.Exec(f.ctx, touch[1-i])
			outcomes <- errors.Join(err, c.Rollback(f.ctx))
		}()
	}
	f.refused("a deadlock", errors.Join(<-outcomes, <-outcomes), db.Transient)
	for _, c := range conns {
		f.exec(c, touch...)
	}
}
