package algorithms

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// pivotYear is the first year that two digits stand for, as in POSIX.
const pivotYear = 1969

// dateUnit is what a piece of a format stands for.
type dateUnit uint8

const (
	literalUnit dateUnit = iota
	yearUnit
	monthUnit
	dayUnit
	clockUnit    // digits of the time, which are kept
	meridiemUnit // AM or PM, which is kept
)

// datePiece is a field or the text between two.
type datePiece struct {
	unit dateUnit
	// text is the field's pattern, or the literal text.
	text string
	// least and most count a field's digits; both are zero for a name.
	least, most int
}

// dateFields are Java's pattern letters, which Delphix inventories use, and the common capital spellings.
// A longer pattern comes before any that it starts with.
var dateFields = []datePiece{
	{yearUnit, "yyyy", 4, 4}, {yearUnit, "YYYY", 4, 4}, {yearUnit, "yy", 2, 2}, {yearUnit, "YY", 2, 2},
	{monthUnit, "MMMM", 0, 0}, {monthUnit, "MMM", 0, 0}, {monthUnit, "MON", 0, 0}, {monthUnit, "MM", 2, 2}, {monthUnit, "M", 1, 2},
	{dayUnit, "dd", 2, 2}, {dayUnit, "DD", 2, 2}, {dayUnit, "d", 1, 2},
	{clockUnit, "HH", 2, 2}, {clockUnit, "H", 1, 2}, {clockUnit, "hh", 2, 2}, {clockUnit, "h", 1, 2},
	{clockUnit, "mm", 2, 2}, {clockUnit, "ss", 2, 2}, {clockUnit, "S", 1, 1},
	{meridiemUnit, "a", 0, 0},
}

// dateFormat is how dates are held as text.
type dateFormat []datePiece

func parseDateFormat(pattern string) (dateFormat, error) {
	var format dateFormat
	var seen [meridiemUnit + 1]int
	for pattern != "" {
		piece, rest, err := cutDatePiece(pattern)
		if err != nil {
			return nil, err
		}
		format, pattern = append(format, piece), rest
		seen[piece.unit]++
	}
	if seen[yearUnit] != 1 || seen[monthUnit] != 1 || seen[dayUnit] != 1 {
		return nil, errors.New("needs one year (yyyy), one month (MM; mm is minutes) and one day (dd)")
	}
	return format, nil
}

func cutDatePiece(pattern string) (piece datePiece, rest string, err error) {
	for _, f := range dateFields {
		if rest, ok := strings.CutPrefix(pattern, f.text); ok {
			return f, rest, nil
		}
	}
	if pattern[0] == '\'' {
		text, rest, closed := strings.Cut(pattern[1:], "'")
		if !closed {
			return piece, "", errors.New("has a quote that is not closed")
		}
		return datePiece{text: text}, rest, nil
	}
	if isLetter(pattern[0]) {
		return piece, "", fmt.Errorf("has the unknown field %q; write it like dd/MM/yyyy HH:mm:ss, with other letters in single quotes", pattern[:1])
	}
	return datePiece{text: pattern[:1]}, pattern[1:], nil
}

// parse gives the day of a value in this format.
func (f dateFormat) parse(value []byte) (int, bool) {
	var fields [meridiemUnit + 1]int
	for _, piece := range f {
		x, size := piece.read(value)
		if size < 0 {
			return 0, false
		}
		fields[piece.unit], value = x, value[size:]
	}
	day, ok := dayOf(fields[yearUnit], fields[monthUnit], fields[dayUnit])
	return day, ok && len(value) == 0
}

// read gives the piece's value at the start of the text, and its size or -1.
func (p datePiece) read(text []byte) (x, size int) {
	starts := func(word string) bool {
		return len(text) >= len(word) && strings.EqualFold(view(text[:len(word)]), word)
	}
	switch {
	case p.most > 0:
		if size = countDigits(text[:min(len(text), p.most)]); size < p.least {
			return 0, -1
		}
		if x = int(field(text[:size]).Value); p.unit == yearUnit && size == 2 {
			x = pivotYear + (x+100-pivotYear%100)%100
		}
		return x, size
	case p.unit == monthUnit:
		for month := time.January; month <= time.December; month++ {
			if name := p.monthName(month); starts(name) {
				return int(month), len(name)
			}
		}
	case p.unit == meridiemUnit:
		if starts("am") || starts("pm") {
			return 0, 2
		}
	case strings.HasPrefix(view(text), p.text):
		return 0, len(p.text)
	}
	return 0, -1
}

func (p datePiece) monthName(month time.Month) string {
	if p.text == "MMMM" {
		return month.String()
	}
	return month.String()[:3]
}

// append appends a value that parse accepts, with its date replaced.
func (f dateFormat) append(dst, value []byte, day int) []byte {
	y, m, d := dateOf(day)
	fields := [...]int{yearUnit: y, monthUnit: int(m), dayUnit: d}
	for _, piece := range f {
		_, size := piece.read(value)
		switch {
		case piece.unit == literalUnit || piece.unit > dayUnit:
			dst = append(dst, value[:size]...)
		case piece.most == 0:
			dst = appendIn(dst, piece.monthName(m), caseOfName(value))
		case piece.least == 1:
			dst = strconv.AppendInt(dst, int64(fields[piece.unit]), 10)
		default:
			dst = appendPadded(dst, uint64(fields[piece.unit]), piece.most)
		}
		value = value[size:]
	}
	return dst
}

// caseOfName tells JAN, jan and Jan apart.
func caseOfName(name []byte) letterCase {
	switch {
	case isUpper(name[1]):
		return upperCase
	case isUpper(name[0]):
		return mixedCase
	}
	return lowerCase
}
