package dbtest

import (
	"bytes"
	"database/sql"
	"net/url"
	"os"
	"reflect"
	"slices"
	"testing"
)

func TestMain(m *testing.M) { os.Exit(Main(m)) }

func wantRows(t *testing.T, d *Database, query string, want ...[]string) {
	t.Helper()
	if got := d.Rows(t, query); !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %q, want %q", query, got, want)
	}
}

func TestDatabase(t *testing.T) {
	Each(t, func(t *testing.T, d *Database) {
		t.Parallel()
		d.Numbers(t, 1234)
		wantRows(t, d, "select count(distinct i), min(i), max(i) from n", []string{"1234", "1", "1234"})
		d.Exec(t, `create table "a b"(v varchar(20), born date);
			insert into "a b" values ('NEE' || 'DLE', '2020-01-02'), ('', null);
			`)
		wantRows(t, d, `select * from "a b" order by v desc`, []string{"NEEDLE", "2020-01-02"}, []string{"", Null})
		if !slices.ContainsFunc(d.Files(t), func(path string) bool {
			data, err := os.ReadFile(path)
			return err == nil && bytes.Contains(data, []byte("NEEDLE"))
		}) {
			t.Error("no file holds the row")
		}
		before := d.Schema(t)
		d.Exec(t, "create table masker_run(id int primary key)")
		if after := d.Schema(t); !slices.Equal(before, after) {
			t.Errorf("the journal changed the schema from %q to %q", before, after)
		}
		d.Exec(t, "create index n_i on n (i)")
		if slices.Equal(before, d.Schema(t)) {
			t.Error("an index left the schema as it was")
		}
	})
}

func TestCrashKeepsOnlyWhatWasCommitted(t *testing.T) {
	for _, kind := range []string{"postgres", "mysql"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			s, err := StartServer(kind, ServerSetting("max_connections", "20"))
			must(t, err)
			defer func() { must(t, s.Stop()) }()
			d := s.Database(t)
			d.Numbers(t, 3)
			tx, err := d.DB(t).Begin()
			must(t, err)
			_, err = tx.Exec("delete from n")
			must(t, err)
			must(t, s.Crash())
			if tx.Commit() == nil {
				t.Error("a transaction outlived the crash")
			}
			wantRows(t, d, "select count(*) from n", []string{"3"})
		})
	}
}

func TestProxy(t *testing.T) {
	for _, kind := range []string{"postgres", "mysql"} {
		t.Run(kind, func(t *testing.T) {
			d := New(t, kind)
			d.Exec(t, "create table t(i int)")
			p := d.Proxy(t)
			address, err := url.Parse(p.URL)
			must(t, err)
			proxied := *d
			proxied.URL, proxied.address = p.URL, address.Host
			pool := proxied.DB(t)
			strike := func(f *Fault, wantCount string) {
				t.Helper()
				if insertAndCommit(t, pool) == nil {
					t.Fatal("the client saw its commit succeed")
				}
				<-f.Fired()
				wantRows(t, d, "select count(*) from t", []string{wantCount})
			}
			second := p.Cut(2, "COMMIT")
			must(t, insertAndCommit(t, pool))
			strike(second, "1")
			strike(p.DropReply(1, "COMMIT"), "2")
			held := p.Hold(1, "COMMIT")
			strike(held, "2")
			held.Deliver()
			wantRows(t, d, "select count(*) from t", []string{"3"})
		})
	}
}

// insertAndCommit returns the error of the commit alone.
func insertAndCommit(t *testing.T, pool *sql.DB) error {
	t.Helper()
	conn, err := pool.Conn(t.Context())
	must(t, err)
	defer conn.Close()
	_, err = conn.ExecContext(t.Context(), "BEGIN; insert into t values (1)")
	must(t, err)
	_, err = conn.ExecContext(t.Context(), "COMMIT")
	return err
}
