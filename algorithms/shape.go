package algorithms

import (
	"unicode"
	"unicode/utf8"
)

// maxShape is enough to recognise a format by, and keeps a report of free text short.
const maxShape = 32

// Shape describes a value without revealing any of it: L for each letter, N for a digit, M for a mark, Z for a space,
// P for punctuation, S for a symbol and O for anything else. Past 32 characters it ends in "+".
func Shape(value []byte) string {
	shape := make([]byte, 0, maxShape+1)
	for len(value) > 0 {
		if len(shape) == maxShape {
			return string(append(shape, '+'))
		}
		r, size := utf8.DecodeRune(value)
		shape, value = append(shape, category(r)), value[size:]
	}
	return string(shape)
}

func category(r rune) byte {
	switch {
	case unicode.IsLetter(r):
		return 'L'
	case unicode.IsNumber(r):
		return 'N'
	case unicode.IsMark(r):
		return 'M'
	case unicode.IsSpace(r):
		return 'Z'
	case unicode.IsPunct(r):
		return 'P'
	case unicode.IsSymbol(r) && r != utf8.RuneError:
		return 'S'
	}
	return 'O'
}
