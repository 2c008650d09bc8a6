package algorithms

import "math"

const minIBAN, maxIBAN = 15, 34

func iban() Description {
	return Description{
		Name:     "iban",
		Summary:  "Another IBAN of the same country and format. Its check digits are right if the original's are.",
		Kinds:    textKinds,
		OneToOne: true,
		New:      newIBAN,
	}
}

func newIBAN(s *Setup) func() Func {
	secret := s.secret("iban")
	return func() Func {
		c := newScrambler(secret, false)
		return func(dst, value []byte, _ [][]byte) ([]byte, Outcome) {
			if !isIBAN(value) {
				return dst, Nonconforming
			}
			out, _ := c.ascii(append(dst, value[:4]...), value[4:])
			// The fake keeps the remainder. Check digits that no valid IBAN has stay, as they stand for others modulo 97.
			if check := field(value[2:4]).Value; 2 <= check && check <= 98 {
				fake := out[len(dst):]
				putDigits(fake[2:4], 2+(check-2+97+ibanRemainder(value)-ibanRemainder(fake))%97)
			}
			return out, Masked
		}
	}
}

func isIBAN(value []byte) bool {
	n := 0
	for _, c := range value {
		if isLetter(c) || isDigit(c) {
			n++
		} else if c != ' ' && c != '-' {
			return false
		}
	}
	return minIBAN <= n && n <= maxIBAN && isLetter(value[0]) && isLetter(value[1]) && countDigits(value[2:4]) == 2
}

// ibanRemainder is 1 for a valid IBAN (ISO 7064, MOD 97-10).
func ibanRemainder(value []byte) uint64 {
	var r uint64
	for _, part := range [...][]byte{value[4:], value[:4]} {
		for _, c := range part {
			if isDigit(c) {
				r = r*10 + uint64(c-'0')
			} else if isLetter(c) {
				r = r*100 + uint64(c|0x20-'a'+10)
			}
			if r >= math.MaxUint64/100 { // another letter might not fit
				r %= 97
			}
		}
	}
	return r % 97
}
