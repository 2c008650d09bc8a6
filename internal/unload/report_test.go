package unload

import (
	"fmt"
	"strings"
	"testing"

	"github.com/masker/masker/internal/db/dbtest"
)

func TestTheReportNamesUnruledColumnsAndMissingParents(t *testing.T) {
	t.Parallel()
	d := dbtest.New(t, "sqlite")
	d.Exec(t, "CREATE TABLE p (id int PRIMARY KEY, unwritten text); CREATE TABLE t (p_id int REFERENCES p (id), v text, note text)")
	report, _ := unloads(t, options(t, d, "", maskV))
	if report.Unlisted != 2 || !strings.Contains(fmt.Sprint(report.OutOfReach), "no rule for p_id, note") ||
		!strings.Contains(fmt.Sprint(report.Warnings), "refers to p, whose rows are not unloaded") {
		t.Errorf("got %+v", report)
	}
}
