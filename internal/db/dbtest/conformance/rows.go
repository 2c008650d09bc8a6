package conformance

import (
	"slices"
	"strings"

	"github.com/masker/masker/internal/db"
)

// null stands for NULL among a row's values.
const null = "<null>"

// row is a row as Read gave it.
type row struct {
	lead   db.Address
	values []string
}

func add(rows *db.Rows, values []string) {
	for _, value := range values {
		if value == null {
			rows.Add(nil)
		} else {
			rows.AddString(value)
		}
	}
}

// pack makes an array with no lead cells.
func pack(width int, values ...[]string) *db.Rows {
	rows := db.NewRows(0, width)
	add(rows, slices.Concat(values...))
	return rows
}

// repack makes an array of the rows' lead cells and changed values.
func repack(from []row, change func(values []string) []string) *db.Rows {
	rows := db.NewRows(len(from[0].lead), len(from[0].lead)+len(from[0].values))
	for _, r := range from {
		for _, cell := range r.lead {
			rows.Add(cell)
		}
		add(rows, change(slices.Clone(r.values)))
	}
	return rows
}

func unpack(rows *db.Rows) []row {
	all := make([]row, rows.Len())
	for i := range all {
		all[i].lead = rows.Address(i)
		for column := range rows.Width - rows.Lead {
			value := null
			if cell := rows.Value(i, column); cell != nil {
				value = string(cell)
			}
			all[i].values = append(all[i].values, value)
		}
	}
	return all
}

// lines joins each row's values with bars.
func lines(rows []row) []string {
	joined := make([]string, len(rows))
	for i, r := range rows {
		joined[i] = strings.Join(r.values, "|")
	}
	return joined
}

func sorted(rows []row) []string { return slices.Sorted(slices.Values(lines(rows))) }

// setTo is a change that gives every row the same values.
func setTo(values ...string) func([]string) []string {
	return func([]string) []string { return values }
}

// exclaim is a change that shows how often it was made.
func exclaim(values []string) []string {
	values[len(values)-1] += "!"
	return values
}

// exclaimed is what exclaim makes of lines.
func exclaimed(before []string) []string {
	after := make([]string, len(before))
	for i, line := range before {
		after[i] = line + "!"
	}
	slices.Sort(after)
	return after
}
