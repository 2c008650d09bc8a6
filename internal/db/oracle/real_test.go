//go:build cgo

package oracle_test

import (
	"os"
	"testing"

	"github.com/masker/masker/internal/db/oracle"
)

// setUpReal returns a fixture on the server that MASKER_TEST_ORACLE names. It has no double.
func setUpReal(t *testing.T) *fixture {
	t.Helper()
	url := os.Getenv("MASKER_TEST_ORACLE")
	if url == "" {
		t.Skip("set MASKER_TEST_ORACLE to the URL of a scratch Oracle schema to run this test")
	}
	f := &fixture{T: t}
	var err error
	f.backend, err = oracle.Open(url, nil)
	f.check(err)
	t.Cleanup(func() { f.backend.Close() })
	f.conn = f.connect()
	server, err := f.conn.Server(t.Context())
	f.check(err)
	f.schema = server.Schemas[0]
	return f
}

func TestRealServerKeepsEveryType(t *testing.T) { setUpReal(t).everyTypeSurvives() }
