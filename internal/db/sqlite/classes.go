package sqlite

import (
	"database/sql/driver"
	"strconv"
	"unsafe"

	"github.com/masker/masker/algorithms"
	"github.com/masker/masker/internal/db"
)

// Any column can hold a value of any storage class, and text alone would lose it. So each cell of an address starts
// with its class, and the last lead cell holds the class of each column.
const (
	integerClass = 'i'
	realClass    = 'r'
	textClass    = 't'
	blobClass    = 'b'
)

func classOf(value driver.Value) byte {
	switch value.(type) {
	case int64:
		return integerClass
	case float64:
		return realClass
	case []byte:
		return blobClass
	}
	return textClass
}

// usualClass is the class for a value that came without one.
func usualClass(c *db.Column) byte {
	switch c.Type.Kind {
	case algorithms.Binary:
		return blobClass
	case algorithms.Float:
		return realClass
	case algorithms.Integer, algorithms.Decimal:
		return integerClass
	}
	return textClass
}

// bind returns the value in the class, or as text if it is not of that class. Go parses the fractions, since
// SQLite's own conversion can be off in the last bit.
func bind(class byte, value []byte) driver.Value {
	if value == nil {
		return nil
	}
	switch class {
	case blobClass:
		return value
	case integerClass:
		if n, err := strconv.ParseInt(string(value), 10, 64); err == nil {
			return n
		}
		fallthrough
	case realClass:
		if f, err := strconv.ParseFloat(string(value), 64); err == nil && f == f {
			return f
		}
	}
	// The driver copies the text before the array is released, so it needs no copy here.
	return unsafe.String(unsafe.SliceData(value), len(value))
}

// bindColumns sets the first arguments to a row's values.
func bindColumns(args []driver.NamedValue, columns []*db.Column, rows *db.Rows, row int) {
	var classes []byte
	if rows.Lead > 0 {
		classes = rows.Cell(row, rows.Lead-1)
	}
	for i, c := range columns {
		class := usualClass(c)
		if i < len(classes) {
			class = classes[i]
		}
		args[i].Value = bind(class, rows.Value(row, i))
	}
}

func bindAddress(cell []byte) driver.Value { return bind(cell[0], cell[1:]) }
