package repertoire

import (
	"crypto/sha256"
	"fmt"
	"testing"
	"unicode"
	"unicode/utf8"
)

// Every fake of a character follows from its place, so no release of Go or x/text may move one.
func TestPlacesAreSoundAndFrozen(t *testing.T) {
	const lastInUse = 0x323AF
	h := sha256.New()
	var stay []rune
	for r := range rune(lastInUse + 1) {
		p := Of(r)
		if p.Alphabet == nil {
			if unicode.Is(assigned, r) && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
				stay = append(stay, r)
			}
			continue
		}
		if p.With(uint64(p.Index)) != r || utf8.RuneLen(p.With(0)) != utf8.RuneLen(r) {
			t.Fatalf("%U has the place of %U, among characters like %U", r, p.With(uint64(p.Index)), p.With(0))
		}
		fmt.Fprintln(h, r, p.Index, p.With(0), len(p.Alphabet.Lower))
	}
	if got, want := fmt.Sprintf("%x", h.Sum(nil)[:8]), "7d1407abb5903285"; got != want {
		t.Errorf("the places have the digest %s, want %s", got, want)
	}
	if got, want := fmt.Sprintf("%U", stay), "[U+1AA7 U+1D8E U+2183 U+2184 U+2CE4 U+2E2F U+A7C6 U+118FF U+11FB0 U+1E94B]"; got != want {
		t.Errorf("the letters with none to stand in for them are %s, want %s", got, want)
	}
}

func TestLegacyCharacterSetsHold(t *testing.T) {
	for r := range rune(0x100) {
		p := Of(r)
		if p.Alphabet != nil && (p.With(uint64(len(p.Alphabet.Lower)-1)) > 0xFF) {
			t.Errorf("%q may leave Latin-1", r)
		}
	}
}
