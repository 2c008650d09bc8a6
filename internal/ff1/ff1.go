// Package ff1 is the format-preserving cipher FF1 of NIST SP 800-38G, for messages whose halves each fit in 63 bits.
// That bound lets a round be one AES call and one division, with no allocation.
package ff1

import (
	"crypto/cipher"
	"crypto/subtle"
	"encoding/binary"
	"errors"
	"math/bits"
)

const (
	rounds    = 10
	maxRadix  = 1 << 16
	maxHalf   = 1 << 63 // so that the sum of two halves cannot overflow
	blockSize = 16
)

// MinDomain is the fewest messages that revision 1 of the standard lets FF1 permute.
const MinDomain = 1_000_000

// ErrSize reports a radix and length that the standard or this package does not allow.
var ErrSize = errors.New("ff1: radix or length out of range")

// Cipher is FF1 for one key, radix, length and tweak. It is not safe for concurrent use.
type Cipher struct {
	block cipher.Block
	// moduli holds radix^u and radix^v: the number of values of the left half and of the right.
	moduli [2]uint64
	// width is the standard's b, the bytes in a half.
	width int
	// hi and lo are the CBC-MAC of every block but the last, XORed with the constant part of the last.
	hi, lo uint64
	buf    [blockSize]byte
}

// New prepares FF1 on an AES block for messages of length numerals.
func New(block cipher.Block, radix, length int, tweak []byte) (*Cipher, error) {
	if radix < 2 || radix > maxRadix || length < 2 {
		return nil, ErrSize
	}
	u := length / 2
	left, right := power(radix, u), power(radix, length-u)
	if right == 0 || (right < MinDomain && left*right < MinDomain) {
		return nil, ErrSize
	}
	c := &Cipher{block: block, moduli: [2]uint64{left, right}, width: (bits.Len64(right-1) + 7) / 8}

	message := []byte{1, 2, 1, byte(radix >> 16), byte(radix >> 8), byte(radix), rounds, byte(u)}
	message = binary.BigEndian.AppendUint32(message, uint32(length))
	message = binary.BigEndian.AppendUint32(message, uint32(len(tweak)))
	message = append(message, tweak...)
	padding := -(len(tweak) + 1 + c.width) & (blockSize - 1)
	message = append(message, make([]byte, padding+1+c.width)...)
	for ; len(message) > blockSize; message = message[blockSize:] {
		subtle.XORBytes(c.buf[:], c.buf[:], message)
		block.Encrypt(c.buf[:], c.buf[:])
	}
	subtle.XORBytes(c.buf[:], c.buf[:], message)
	c.hi, c.lo = binary.BigEndian.Uint64(c.buf[:]), binary.BigEndian.Uint64(c.buf[8:])
	return c, nil
}

// power gives radix^n, or zero past maxHalf.
func power(radix, n int) uint64 {
	p := uint64(1)
	for range n {
		if p > maxHalf/uint64(radix) {
			return 0
		}
		p *= uint64(radix)
	}
	return p
}

// Encrypt takes and gives a message as two numbers: its first length/2 numerals, and the rest.
func (c *Cipher) Encrypt(a, b uint64) (uint64, uint64) {
	for i := range uint64(rounds) {
		m := c.moduli[i&1]
		sum := a + c.round(i, b, m)
		if sum >= m {
			sum -= m
		}
		a, b = b, sum
	}
	return a, b
}

// Decrypt undoes [Cipher.Encrypt].
func (c *Cipher) Decrypt(a, b uint64) (uint64, uint64) {
	for i := rounds - 1; i >= 0; i-- {
		m := c.moduli[i&1]
		difference := b + m - c.round(uint64(i), a, m)
		if difference >= m {
			difference -= m
		}
		a, b = difference, a
	}
	return a, b
}

// round gives the standard's y, modulo m.
func (c *Cipher) round(i, half, m uint64) uint64 {
	hi, lo := c.hi, c.lo^half
	if c.width == 8 {
		hi ^= i
	} else {
		lo ^= i << (8 * uint(c.width))
	}
	binary.BigEndian.PutUint64(c.buf[:], hi)
	binary.BigEndian.PutUint64(c.buf[8:], lo)
	c.block.Encrypt(c.buf[:], c.buf[:])
	// The standard's d, the bytes of y, is 8 for a width up to 4, and else 12.
	if c.width <= 4 {
		return binary.BigEndian.Uint64(c.buf[:]) % m
	}
	return bits.Rem64(uint64(binary.BigEndian.Uint32(c.buf[:])), binary.BigEndian.Uint64(c.buf[4:]), m)
}
