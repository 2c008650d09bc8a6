package oracle

import "testing"

// SetSliceRows lets a small table be read in several slices, until the test ends.
func SetSliceRows(t *testing.T, rows int) {
	usual := sliceRows
	t.Cleanup(func() { sliceRows = usual })
	sliceRows = rows
}
