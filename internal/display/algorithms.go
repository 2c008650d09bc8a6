package display

import (
	"fmt"
	"io"
	"strings"

	"github.com/masker/masker/algorithms"
)

// Algorithms lists algorithms, or describes the only one with its parameters.
func Algorithms(w io.Writer, all []algorithms.Description) {
	if len(all) != 1 {
		rows := [][]string{{"ALGORITHM", "ONE-TO-ONE", "WHAT IT DOES"}}
		for _, d := range all {
			first, _, _ := strings.Cut(d.Summary, ". ")
			rows = append(rows, []string{d.Name, yesNo(d.OneToOne), strings.TrimSuffix(first, ".")})
		}
		Table(w, "", rows)
		return
	}
	d := all[0]
	fmt.Fprintf(w, "%s: %s\n\nOne-to-one: %s\n", d.Name, d.Summary, yesNo(d.OneToOne))
	if d.Kinds != nil {
		fmt.Fprintf(w, "Column kinds: %s\n", strings.Trim(fmt.Sprint(d.Kinds), "[]"))
	}
	rows := [][]string{{"PARAMETER", "DEFAULT", "MEANING"}}
	for _, p := range d.Params {
		if p.Required {
			p.Default = "(required)"
		}
		rows = append(rows, []string{p.Name, p.Default, p.Summary})
	}
	if len(rows) > 1 {
		fmt.Fprintln(w)
		Table(w, "", rows)
	}
}
