package oracletest

import (
	"cmp"
	"encoding/hex"
	"math/big"
	"strconv"
	"strings"
	"time"
)

type kind uint8

const (
	kindText kind = iota
	kindChar
	kindCLOB
	kindRaw
	kindBLOB
	kindRowID
	kindInterval
	kindNumber
	kindFloat
	kindDouble
	kindDate
	kindTimestamp
	kindZoned
	kindLocal
	kindTruth
)

// value is a SQL value. A zoned time has its region, if any, in text.
type value struct {
	kind kind
	null bool
	// small numbers come from a column that the driver fetches as int64.
	small  bool
	text   string
	number *big.Rat
	float  float64
	time   time.Time
}

var null = value{null: true}

// textValue makes the empty string NULL, as Oracle does.
func textValue(s string) value { return value{text: s, null: s == ""} }

func intValue(n int64) value { return numberValue(big.NewRat(n, 1)) }

func numberValue(n *big.Rat) value { return value{kind: kindNumber, number: n} }

func truth(b bool) value {
	if b {
		return value{kind: kindTruth, float: 1}
	}
	return value{kind: kindTruth}
}

func (v value) isTrue() bool { return !v.null && v.float == 1 }

func (v value) isFalse() bool { return !v.null && v.float == 0 }

func (v value) isLOB() bool { return v.kind == kindCLOB || v.kind == kindBLOB }

func (k kind) isTime() bool { return k >= kindDate && k <= kindLocal }

func (v value) String() string {
	switch {
	case v.null:
		return ""
	case v.kind == kindNumber && v.number.IsInt():
		return v.number.Num().String()
	case v.kind == kindNumber:
		return strings.TrimRight(v.number.FloatString(40), "0")
	case v.kind == kindFloat || v.kind == kindDouble || v.kind == kindTruth:
		return strconv.FormatFloat(v.float, 'g', -1, 64)
	case v.kind == kindRaw || v.kind == kindBLOB:
		return strings.ToUpper(hex.EncodeToString([]byte(v.text)))
	case v.kind.isTime():
		return v.time.UTC().Format("2006-01-02 15:04:05.999999999")
	}
	return v.text
}

func (v value) asNumber() *big.Rat {
	if v.kind == kindNumber {
		return v.number
	}
	n, ok := new(big.Rat).SetString(strings.TrimSpace(v.String()))
	if !ok || strings.Contains(v.text, "/") {
		raise(1722, "unable to convert string value containing '%s' to a number", v.text)
	}
	return n
}

func (v value) asInt() int64 { return floor(v.asNumber()).Num().Int64() }

func (v value) asFloat() float64 {
	if v.kind == kindFloat || v.kind == kindDouble {
		return v.float
	}
	f, _ := v.asNumber().Float64()
	return f
}

func (v value) asTime() value {
	if v.kind.isTime() {
		return v
	}
	return parseTime(v.text, kindTimestamp)
}

func floor(n *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(n.Num(), n.Denom())) }

// parseTime reads a date, with any time, fraction and zone, the last set off by a space.
func parseTime(s string, k kind) value {
	fields, zone, v := strings.Fields(s), time.UTC, value{kind: k}
	if len(fields) == 3 && k == kindZoned {
		if offset, err := time.Parse("-07:00", fields[2]); err == nil {
			_, seconds := offset.Zone()
			zone = time.FixedZone("", seconds)
		} else if zone, err = time.LoadLocation(fields[2]); err == nil {
			v.text = fields[2]
		} else {
			raise(1882, "timezone region not found")
		}
		fields = fields[:2]
	}
	if len(fields) == 1 {
		fields = append(fields, "00:00:00")
	}
	var err error
	if v.time, err = time.ParseInLocation(time.DateTime, strings.Join(fields, " "), zone); err != nil {
		raise(1861, "literal '%s' does not match format string", s)
	}
	if k == kindDate && v.time.Nanosecond() != 0 {
		raise(1830, "date format picture ends before converting entire input string")
	}
	return v
}

// compare orders two values that are not NULL. Only two CHAR values or literals compare without their padding.
func compare(a, b value) int {
	either := func(k kind) bool { return a.kind == k || b.kind == k }
	switch {
	case a.isLOB() || b.isLOB():
		raise(932, "inconsistent datatypes: expected - got LOB")
	case either(kindFloat) || either(kindDouble):
		return cmp.Compare(a.asFloat(), b.asFloat())
	case either(kindNumber):
		return a.asNumber().Cmp(b.asNumber())
	case a.kind.isTime() || b.kind.isTime():
		return a.asTime().time.Compare(b.asTime().time)
	case either(kindRowID):
		x, y := parseRowID(a.text), parseRowID(b.text)
		return cmp.Or(cmp.Compare(x.object, y.object), cmp.Compare(x.block, y.block), cmp.Compare(x.slot, y.slot))
	case a.kind == kindChar && b.kind == kindChar:
		return strings.Compare(strings.TrimRight(a.text, " "), strings.TrimRight(b.text, " "))
	}
	return strings.Compare(a.text, b.text)
}

// keyOf spells values so that equal ones are spelled alike.
func keyOf(values []value) string {
	var b strings.Builder
	for _, v := range values {
		b.WriteString(v.String())
		b.WriteByte(0)
	}
	return b.String()
}

// rowID is a ROWID, whose block includes its file.
type rowID struct{ object, block, slot int64 }

const rowIDDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

func (r rowID) String() string {
	spell := func(n int64, digits int) string {
		s := make([]byte, digits)
		for i := digits - 1; i >= 0; i, n = i-1, n/64 {
			s[i] = rowIDDigits[n%64]
		}
		return string(s)
	}
	return spell(r.object, 6) + spell(r.block, 9) + spell(r.slot, 3)
}

func parseRowID(s string) rowID {
	if len(s) != 18 {
		raise(1410, "invalid ROWID")
	}
	read := func(digits string) (n int64) {
		for i := range len(digits) {
			n = n*64 + int64(strings.IndexByte(rowIDDigits, digits[i]))
		}
		return n
	}
	return rowID{read(s[:6]), read(s[6:15]), read(s[15:])}
}
