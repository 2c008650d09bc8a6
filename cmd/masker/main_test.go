package main

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/masker/masker/internal/db/dbtest"
)

type servers struct{ *testing.M }

func (s servers) Run() int { return dbtest.Main(s.M) }

func TestMain(m *testing.M) { testscript.Main(servers{m}, map[string]func(){"masker": main}) }

// TestScenarios plays each script in testdata. Beside testscript's own commands there are:
//
//	database KIND  makes an empty database, and sets MASKER_DATABASE
//	numbers N      creates the table n(i)
//	sql FILE       runs a script
//	query SQL      prints rows, with | between cells
//	await SQL      waits until the query gives a row
//	port NAME      sets the variable to a free port on loopback
//	exits N ARG... runs masker and checks its exit code
func TestScenarios(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("..", "..", "testdata"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("MASKER_KEY", strings.Repeat("5eed", 16))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			fixtures, err := filepath.Abs(filepath.Join("..", "..", "testdata", "released"))
			env.Setenv("RELEASED", fixtures)
			env.Values[scenario{}] = &scenario{t: t}
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"database": command((*scenario).database), "numbers": command((*scenario).numbers), "sql": command((*scenario).sql),
			"query": command((*scenario).query), "await": command((*scenario).await), "exits": command((*scenario).exits),
			"port": command((*scenario).port),
		},
	})
}

type scenario struct {
	t  *testing.T
	db *dbtest.Database
}

func command(do func(*scenario, *testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, _ bool, args []string) { do(ts.Value(scenario{}).(*scenario), ts, args) }
}

// database takes a file to start from as well, for SQLite.
func (s *scenario) database(ts *testscript.TestScript, args []string) {
	s.db = dbtest.New(s.t, args[0])
	ts.Setenv("MASKER_DATABASE", s.db.URL)
	if len(args) > 1 {
		ts.Check(os.WriteFile(strings.TrimPrefix(s.db.URL, "sqlite:"), []byte(ts.ReadFile(args[1])), 0o600))
	}
}

func (s *scenario) numbers(ts *testscript.TestScript, args []string) {
	n, err := strconv.Atoi(args[0])
	ts.Check(err)
	ts.Check(s.db.Run(s.db.NumbersSQL(n)))
}

func (s *scenario) sql(ts *testscript.TestScript, args []string) {
	ts.Check(s.db.Run(ts.ReadFile(args[0])))
}

func (s *scenario) query(ts *testscript.TestScript, args []string) {
	for _, row := range s.db.Rows(s.t, args[0]) {
		fmt.Fprintln(ts.Stdout(), strings.Join(row, "|"))
	}
}

func (s *scenario) await(_ *testscript.TestScript, args []string) {
	for len(s.db.Rows(s.t, args[0])) == 0 {
		time.Sleep(10 * time.Millisecond)
	}
}

func (*scenario) port(ts *testscript.TestScript, args []string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	ts.Check(err)
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	ts.Check(err)
	ts.Setenv(args[0], port)
}

func (s *scenario) exits(ts *testscript.TestScript, args []string) {
	got := "exit status 0"
	if err := ts.Exec("masker", args[1:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("%s, want %s", got, args[0])
	}
}
