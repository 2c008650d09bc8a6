//go:build !cgo

package oracle

import (
	"strings"
	"testing"
)

func TestOpenSaysWhyOracleIsAbsent(t *testing.T) {
	if _, err := Open("oracle://app:pw@db/crm", nil); err == nil || !strings.Contains(err.Error(), "CGO_ENABLED=1") {
		t.Errorf("got %v", err)
	}
}
