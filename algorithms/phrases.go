package algorithms

import (
	"unicode"
	"unicode/utf8"
)

// phrases finds whole words and runs of words, whatever their case and whatever stands between them.
type phrases struct {
	// known holds each start of a phrase, as folded words with a space after each, and whether it is a whole one.
	known map[string]bool
	key   []byte
}

func newPhrases(entries []string) phrases {
	p := phrases{known: map[string]bool{}}
	for _, entry := range entries {
		var key []byte
		text := []byte(entry)
		for start, end := nextWord(text, 0); start < end; start, end = nextWord(text, end) {
			key = appendWord(key, text[start:end])
			if _, ok := p.known[string(key)]; !ok {
				p.known[string(key)] = false
			}
		}
		if key != nil {
			p.known[string(key)] = true
		}
	}
	return p
}

// find marks the bytes of every phrase in the text.
func (p *phrases) find(text []byte, found []bool) {
	if len(p.known) == 0 {
		return
	}
	for first, next := nextWord(text, 0); first < next; first, next = nextWord(text, next) {
		p.key = p.key[:0]
		for start, end := first, next; start < end; start, end = nextWord(text, end) {
			p.key = appendWord(p.key, text[start:end])
			whole, ok := p.known[string(p.key)]
			if !ok {
				break
			}
			if whole {
				mark(found[first:end])
			}
		}
	}
}

// appendWord folds through capitals, so that letters with no capital of their own, such as ς, ı and ß, match too.
func appendWord(key, word []byte) []byte {
	for _, r := range view(word) {
		if r = unicode.ToLower(unicode.ToUpper(r)); r == 'ß' {
			key = append(key, "ss"...)
		} else {
			key = utf8.AppendRune(key, r)
		}
	}
	return append(key, ' ')
}

// nextWord finds a run of letters and digits. In a script written without spaces, each character is a word.
func nextWord(text []byte, from int) (start, end int) {
	start, end = from, from
	for end < len(text) {
		r, size := utf8.DecodeRune(text[end:])
		alone := r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer)
		switch {
		case start < end && (alone || !significant(r)):
			return start, end
		case alone:
			return start, end + size
		case !significant(r):
			start += size
		}
		end += size
	}
	return start, end
}
