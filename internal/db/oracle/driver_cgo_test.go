//go:build cgo

package oracle

import (
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/godror/godror"

	"github.com/masker/masker/internal/db"
)

// The back end reads these types through interfaces, so that it builds without cgo.
var _ serverError = (*godror.OraErr)(nil)

func TestNumbersOfTheDriverKeepEveryDigit(t *testing.T) {
	const digits = "12345678901234567890.123456789"
	if got := text(godror.Number(digits)); got != digits {
		t.Errorf("got %s", got)
	}
}

func TestMissingClientSaysWhatToInstall(t *testing.T) {
	if os.Getenv("MASKER_TEST_ORACLE") != "" {
		t.Skip("the client library is loaded once per process, and the tests of a real server need it")
	}
	empty := url.QueryEscape(t.TempDir())
	b, err := Open("oracle://app:hunter2@127.0.0.1:1/none?libDir="+empty, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	_, err = b.Connect(t.Context(), db.Work)
	if err == nil || !strings.Contains(err.Error(), "Instant Client") || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}
