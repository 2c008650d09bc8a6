//go:build cgo

package oracle_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/masker/masker/internal/db"
	"github.com/masker/masker/internal/db/oracle/oracletest"
)

func TestErrorsHaveAClassAndNoValue(t *testing.T) {
	for code, class := range map[int]db.Class{
		1: db.BadValue, 1722: db.BadValue, 54: db.Transient, 60: db.Transient, 1555: db.Lost, 3113: db.Lost,
		20001: db.Fatal, 30036: db.Fatal, 600: db.Fatal, 6550: db.Fatal,
	} {
		f := setUp(t, peopleTable)
		text := "near 'secret'"
		if class == db.Transient {
			text = "busy\n" + text
		}
		f.failOn("DELETE", oracletest.Fault{ORA: code, Text: text})
		_, err := f.conn.Exec(t.Context(), "DELETE FROM people")
		f.contains("the error", fmt.Sprint(err), fmt.Sprintf("ORA-%05d", code))
		if db.ClassOf(err) != class || strings.Contains(err.Error(), "secret") {
			t.Errorf("ORA-%05d gave %v of class %d", code, err, db.ClassOf(err))
		}
	}
}

func TestDuplicateNamesItsKey(t *testing.T) {
	f := setUp(t, "CREATE TABLE t (v VARCHAR2(9) CONSTRAINT t_key UNIQUE)", "INSERT INTO t VALUES ('secret')")
	_, err := f.conn.Exec(t.Context(), "INSERT INTO t VALUES (:1)", "secret")
	f.equal("the error", []string{fmt.Sprint(err)}, []string{"a unique key would hold a duplicate: APP.T_KEY (ORA-00001)"})
}

func TestLostConnectionStaysLost(t *testing.T) {
	f := setUp(t, peopleTable)
	f.check(f.conn.Begin(t.Context()))
	f.failOn("COMMIT", oracletest.Fault{ORA: 3113})
	failed := f.conn.Commit(t.Context())
	_, next := f.conn.Query(t.Context(), "SELECT 1 FROM dual")
	if db.ClassOf(failed) != db.Lost || db.ClassOf(next) != db.Lost {
		t.Errorf("got %v, then %v", failed, next)
	}
}

func TestWrongPasswordIsTriedOnce(t *testing.T) {
	f := setUp(t)
	f.server.Calls()
	f.failOn("CONNECT", oracletest.Fault{ORA: 1017})
	_, err := f.backend.Connect(t.Context(), db.Work)
	if tries := len(f.server.Calls()); err == nil || db.ClassOf(err) != db.Fatal || tries != 1 {
		t.Errorf("got %v after %d tries", err, tries)
	}
}

func TestConnectionInit(t *testing.T) {
	const init = "ALTER SESSION SET TIME_ZONE = '+09:00'"
	f := setUp(t)
	for purpose, want := range map[db.Purpose]string{db.Scripts: "+09:00", db.Batches: "+00:00"} {
		c, err := f.server.Backend(init).Connect(t.Context(), purpose)
		f.check(err)
		zones := matching(f.server.Calls(), "TIME_ZONE")
		f.contains("the last zone", zones[len(zones)-1].SQL, want)
		f.check(c.Close())
	}
	_, err := f.server.Backend(init, "SET work_mem = 1").Connect(t.Context(), db.Work)
	f.contains("the error", fmt.Sprint(err), "connection_init statement 2")
	if open := f.server.Sessions(); open != 1 {
		t.Errorf("%d sessions are open", open)
	}
}

func TestTransactionOutlivesItsContextAndCloseRollsBack(t *testing.T) {
	f := setUp(t, peopleTable)
	ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
	f.check(f.conn.Begin(ctx))
	_, err := f.conn.Exec(ctx, "INSERT INTO people VALUES (1, 'a')")
	f.check(err)
	cancel()
	f.check(f.conn.Commit(t.Context()))
	f.check(f.conn.Begin(t.Context()))
	f.check(f.conn.Empty(t.Context(), f.describe("PEOPLE"), ""))
	f.check(f.conn.Close())
	f.equal("rows", f.query("SELECT * FROM people"), []string{"1|a"})
}

func TestLockLastsUntilClose(t *testing.T) {
	for _, grants := range [][]string{nil, {"DBMS_LOCK"}} {
		f := setUp(t)
		f.server.Grant(grants...)
		rival := f.connect()
		lock := func(c db.Conn, table string, want bool) {
			t.Helper()
			if got, err := c.Lock(t.Context(), name(table)); got != want || err != nil {
				t.Errorf("with %v, locking %s gave %v, %v", grants, table, got, err)
			}
		}
		lock(f.conn, "A", true)
		lock(f.conn, "A", true)
		_, err := f.conn.Exec(t.Context(), peopleTable)
		f.check(err)
		lock(rival, "A", false)
		lock(rival, "B", true)
		f.check(f.conn.Close())
		lock(rival, "A", true)
	}
}

func TestJournalHoldsLongBodies(t *testing.T) {
	f := setUp(t)
	for range 2 {
		f.check(db.RunSteps(t.Context(), f.conn, f.backend.CreateJournal(oracletest.User)))
	}
	body := strings.Repeat("é", 100_000)
	_, err := f.conn.Exec(t.Context(), "INSERT INTO masker_records VALUES (:1, :2, :3, :4)", "k", "s", "n", body)
	f.check(err)
	rows, err := f.conn.Query(t.Context(), "SELECT body FROM masker_records")
	f.check(err)
	f.equal("the body", db.FirstCells(rows), []string{body})
}
