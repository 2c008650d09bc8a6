package algorithms

import "math"

func numberRange() Description {
	return Description{
		Name:    "number_range",
		Summary: "Another number within bounds, with as many decimals as the bounds are written with.",
		Params: []Param{
			{Name: "min", Type: numberParam, Required: true, Summary: "The least number."},
			{Name: "max", Type: numberParam, Required: true, Summary: "The greatest number."},
		},
		Kinds: numberKinds,
		New:   newNumberRange,
	}
}

func newNumberRange(s *Setup) func() Func {
	low, _ := parseNumber([]byte(s.Text("min")))
	high, _ := parseNumber([]byte(s.Text("max")))
	decimals := max(low.decimals, high.decimals)
	// Trailing zeros set the step here, so they are part of the rule.
	s.arguments["min"].meaning = string(padDecimals([]byte(s.Text("min")), 0, decimals))
	first, firstOK := low.scaled(decimals)
	last, lastOK := high.scaled(decimals)
	if !firstOK || !lastOK || first >= last {
		s.Problemf("max", "min must be less than max, and each have at most 18 digits")
		return nil
	}
	write := func(dst []byte, x int64) []byte { return appendScaled(dst, x < 0, uint64(max(x, -x)), -decimals) }
	c := newColumn(s.Type)
	for _, x := range []int64{first, first + 1, last} {
		if text := write(nil, x); !c.holds(text) {
			s.Problemf("max", "%s is in the range, and does not fit the column, which holds %s", text, c.describe())
			return nil
		}
	}
	secret := s.secret("number_range")
	return func() Func {
		id := newIdentity(secret)
		var plain []byte
		return func(dst, value []byte, _ [][]byte) ([]byte, Outcome) {
			own, outcome := int64(math.MinInt64), Nonconforming
			var ok bool
			if plain, ok = appendPlain(plain[:0], value); ok {
				value, outcome = plain, Masked
				n, _ := parseNumber(plain)
				if x, ok := n.scaled(decimals); ok {
					own = x
				}
			}
			a, b, _ := id.sum(value)
			return write(dst, drawOther(a, b, first, last, own)), outcome
		}
	}
}
