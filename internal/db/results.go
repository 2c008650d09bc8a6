package db

import (
	"fmt"
	"iter"
	"slices"
)

// FirstCells returns the first cell of each row.
func FirstCells(rows [][]string) []string {
	cells := make([]string, len(rows))
	for i, row := range rows {
		cells[i] = row[0]
	}
	return cells
}

// NamesOf reads rows that start with a schema and a table.
func NamesOf(rows [][]string) []Name {
	names := make([]Name, len(rows))
	for i, row := range rows {
		names[i] = Name{Schema: row[0], Table: row[1]}
	}
	return names
}

// InOrder returns the tables of those names.
func InOrder[K comparable](names []Name, found map[K]*Table) ([]*Table, error) {
	byName := make(map[Name]*Table, len(found))
	for _, t := range found {
		byName[t.Name] = t
	}
	tables := make([]*Table, len(names))
	for i, name := range names {
		if tables[i] = byName[name]; tables[i] == nil {
			return nil, &Error{Message: fmt.Sprintf("the table %s is gone, or hidden from this account", name)}
		}
	}
	return tables, nil
}

// Runs yields each run of neighbouring rows that agree in their first so many cells.
func Runs(rows [][]string, cells int) iter.Seq[[][]string] {
	return func(yield func([][]string) bool) {
		for start, end := 0, 1; start < len(rows); end++ {
			if end == len(rows) || !slices.Equal(rows[end][:cells], rows[start][:cells]) {
				if !yield(rows[start:end]) {
					return
				}
				start = end
			}
		}
	}
}
