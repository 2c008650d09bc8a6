package algorithms

import "unicode/utf8"

const wordsPerSentence = 9

func lorem() Description {
	return Description{
		Name:    "lorem",
		Summary: "Placeholder sentences of about the same length, for notes and comments.",
		Kinds:   textKinds,
		New:     newLorem,
	}
}

func newLorem(s *Setup) func() Func {
	vocabulary := words().lorem
	s.uses(vocabulary)
	secret := s.secret("lorem")
	return func() Func {
		hash := secret.Hash()
		return func(dst, value []byte, _ [][]byte) ([]byte, Outcome) {
			seed, _ := hash.Sum(value)
			end := len(dst) + utf8.RuneCount(value)
			for n := uint64(0); ; n++ {
				random, _ := hash.Expand(seed, n)
				word, _ := pick(vocabulary.entries, random)
				opens := n%wordsPerSentence == 0
				if n > 0 {
					if len(dst)+len(". ")+len(word) >= end {
						return append(dst, '.'), Masked
					}
					if opens {
						dst = append(dst, '.')
					}
					dst = append(dst, ' ')
				}
				if dst = append(dst, word...); opens {
					capitalise(dst[len(dst)-len(word):], 1)
				}
			}
		}
	}
}
