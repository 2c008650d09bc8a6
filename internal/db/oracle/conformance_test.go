//go:build cgo

package oracle_test

import (
	"testing"

	"github.com/masker/masker/internal/db/dbtest/conformance"
)

func TestConformance(t *testing.T) { conformance.Run(t, setUp(t).backend) }

func TestRealConformance(t *testing.T) { conformance.Run(t, setUpReal(t).backend) }
