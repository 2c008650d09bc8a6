package display

import (
	"fmt"
	"io"

	"github.com/dustin/go-humanize"

	"github.com/masker/masker/reports"
)

// Transfer writes the closing table of an unload or a load, as the step says.
func Transfer(w io.Writer, r *reports.Run, step reports.Step) {
	if len(r.Tables) == 0 {
		return
	}
	rows := [][]string{{"TABLE", "ROWS", "LEFT BY FILTER", "TIME", "ROWS/MIN", "READ/MASK/WRITE/WAIT %"}}
	var notes []string
	for _, t := range r.Tables {
		all := t.Rows + t.Left
		rows = append(rows, []string{t.Name, humanize.Comma(all), humanize.Comma(t.Left), Duration(t.Seconds), Rate(all, t.Seconds), shares(t.Time)})
		notes = append(notes, columnNotes(t)...)
	}
	Table(w, "", rows)
	List(w, "Values out of the ordinary", notes)
	List(w, "Still suspended", r.Suspended)
	List(w, "Checks turned off", r.ChecksOff)
	fmt.Fprintln(w)
	switch {
	case r.Status != reports.Done:
		fmt.Fprintf(w, "The %s is unfinished, with %s done.\n", step, Count(r.Rows, "row"))
	case step == reports.Unloading:
		fmt.Fprintf(w, "Unloaded %s in %s.\n", Count(r.Rows, "row"), Duration(r.Seconds))
	default:
		fmt.Fprintf(w, "Loaded %s in %s.\n", Count(r.Rows, "row"), Duration(r.Seconds))
	}
	if r.Unlisted > 0 {
		fmt.Fprintf(w, "No rule covers %s.\n", Count(int64(r.Unlisted), "column"))
	}
}

// UnloadPlan writes how an unload would divide each table.
func UnloadPlan(w io.Writer, p *reports.UnloadPlan) {
	fmt.Fprintf(w, "Unload of the %s database %q, with up to %s:\n", p.Database.Product, p.Database.Name, Count(int64(p.Streams), "stream"))
	for _, t := range p.Tables {
		heading := fmt.Sprintf("%s (about %s; %s, %s", t.Name, Count(t.Rows, "row"), Count(int64(t.Connections), "connection"), Count(t.Files, "file"))
		if t.Server {
			heading += " on the server"
		} else if t.Connections > 1 {
			heading += ", split by " + t.Split
		}
		List(w, Safe(heading+")"), t.Arithmetic)
	}
	var warnings []string
	for _, warning := range p.Warnings {
		warnings = append(warnings, warning.String())
	}
	List(w, "Warnings", warnings)
}
