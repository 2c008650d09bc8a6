package algorithms

func dateRange() Description {
	return Description{
		Name:    "date_range",
		Summary: "Another date within bounds. The time of day stays.",
		Params: []Param{
			{Name: "min", Type: dateParam, Required: true, Summary: "The earliest date."},
			{Name: "max", Type: dateParam, Required: true, Summary: "The latest date."},
			formatParam(),
		},
		Kinds: dateKinds,
		New:   newDateRange,
	}
}

func newDateRange(s *Setup) func() Func {
	d := newDates(s)
	first, last := d.bounds(s)
	return func() Func {
		days := &dayHash{hash: d.secret.Hash()}
		return d.instance(func(day int, _ [][]byte) int {
			a, b := days.sum(day)
			return int(drawOther(a, b, int64(first), int64(last), int64(day)))
		})
	}
}

// bounds reads min and max, and takes the column's own bound for one that is left out.
func (d *dates) bounds(s *Setup) (first, last int) {
	days := [...]int{d.earliest, d.latest}
	for i, name := range [...]string{"min", "max"} {
		if !s.has(name) {
			continue
		}
		var ok bool
		if days[i], ok = parseDay(s.Text(name)); !ok {
			s.Problemf(name, "%s must be a date such as 2006-01-31, not %q", name, s.Text(name))
			return 0, 0
		}
		if days[i] < d.earliest || days[i] > d.latest {
			s.Problemf(name, "%s does not fit the column, which holds %s", s.Text(name), d.describe())
		}
	}
	if days[0] >= days[1] {
		s.Problemf("max", "min must be before max")
	}
	return days[0], days[1]
}
