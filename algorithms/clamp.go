package algorithms

func clamp() Description {
	return Description{
		Name:    "clamp",
		Summary: "Moves outlying numbers or dates to the nearest bound. Values within the bounds stay, and are counted.",
		Params: []Param{
			{Name: "min", Type: TextParam, Summary: "The least number or earliest date."},
			{Name: "max", Type: TextParam, Summary: "The greatest number or latest date."},
			formatParam(),
		},
		Kinds: []Kind{Text, Integer, Decimal, Float, Date, Timestamp, TimestampTZ},
		New:   newClamp,
	}
}

func newClamp(s *Setup) func() Func {
	_, minIsDate := parseDay(s.Text("min"))
	_, maxIsDate := parseDay(s.Text("max"))
	switch {
	case !s.has("min") && !s.has("max"):
		s.Problemf("min", "give min, max or both")
		return nil
	case minIsDate || maxIsDate || s.has("format") || newColumn(s.Type).temporal:
		d := newDates(s)
		first, last := d.bounds(s)
		return func() Func {
			return d.instance(func(day int, _ [][]byte) int { return min(max(day, first), last) })
		}
	}
	return clampNumbers(s)
}

// bound is a limit of clamp. Beyond is how a number past it compares with it.
type bound struct {
	number
	text   []byte
	beyond int
}

func clampNumbers(s *Setup) func() Func {
	var bounds []bound
	c := newColumn(s.Type)
	for i, name := range [...]string{"min", "max"} {
		if !s.has(name) {
			continue
		}
		text, ok := appendPlain(nil, []byte(s.Text(name)))
		if !ok {
			s.Problemf(name, "%s must be a number, or a date such as 2006-01-31, not %q", name, s.Text(name))
			return nil
		}
		if text = trimZeros(text); !c.holds(text) {
			s.Problemf(name, "%s does not fit the column, which holds %s", text, c.describe())
		}
		s.arguments[name].meaning = string(text)
		n, _ := parseNumber(text)
		bounds = append(bounds, bound{n, text, 2*i - 1})
	}
	if len(bounds) == 2 && bounds[0].compare(bounds[1].number) >= 0 {
		s.Problemf("max", "min must be less than max")
	}
	return func() Func {
		var plain []byte
		return func(dst, value []byte, _ [][]byte) ([]byte, Outcome) {
			var ok bool
			if plain, ok = appendPlain(plain[:0], value); !ok {
				return dst, Nonconforming
			}
			n, _ := parseNumber(plain)
			for _, b := range bounds {
				if n.compare(b.number) == b.beyond {
					return padDecimals(append(dst, b.text...), len(dst), n.decimals), Masked
				}
			}
			return dst, Unchanged
		}
	}
}
