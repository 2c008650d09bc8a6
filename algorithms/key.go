package algorithms

import (
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strings"
	"unique"
)

const keySize = 32

// Key is the secret that all fakes follow from. Printing or encoding one shows only its fingerprint.
// The zero Key masks nothing: every value fails.
type Key struct {
	// A handle is comparable, and opaque to fmt even where a Key is an unexported field of another struct.
	secret unique.Handle[string]
}

// NewKey returns a random key.
func NewKey() Key {
	secret := make([]byte, keySize)
	rand.Read(secret)
	return Key{unique.Make(string(secret))}
}

// ParseKey reads 64 hex digits, less surrounding space. Its error never quotes the text.
func ParseKey(text string) (Key, error) {
	secret, err := hex.DecodeString(strings.TrimSpace(text))
	if err != nil || len(secret) != keySize {
		return Key{}, errors.New("a key is 64 hex digits; make one with masker keygen")
	}
	return Key{unique.Make(string(secret))}, nil
}

// IsZero reports whether k is the zero Key.
func (k Key) IsZero() bool { return k == Key{} }

// Hex reveals the key, as [ParseKey] reads it.
func (k Key) Hex() string { return hex.EncodeToString(k.bytes()) }

// Fingerprint gives 16 hex digits that tell keys apart and reveal nothing of them.
func (k Key) Fingerprint() string {
	sum := k.Derive("key fingerprint")
	return hex.EncodeToString(sum[:8])
}

// Derive gives a subkey by HKDF-SHA-256. Subkeys for different purposes are independent.
func (k Key) Derive(purpose string) [32]byte {
	subkey, err := hkdf.Key(sha256.New, k.bytes(), []byte("masker"), purpose, keySize)
	if err != nil {
		panic(err) // only a length past 255 hashes fails
	}
	return [32]byte(subkey)
}

// String gives the fingerprint.
func (k Key) String() string { return "key " + k.Fingerprint() }

// MarshalText gives the fingerprint.
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

func (k Key) bytes() []byte {
	if k.IsZero() {
		return nil
	}
	return []byte(k.secret.Value())
}
