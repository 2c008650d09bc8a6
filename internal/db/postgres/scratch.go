package postgres

import (
	"fmt"

	"github.com/masker/masker/internal/db"
)

func (dialect) Samples() []db.Sample {
	samples := []db.Sample{
		{Declared: "bytea", Literal: `'\x00ff5c0a'`, Text: "\x00\xff\\\n"},
		{Declared: "timestamptz", Literal: "'2020-02-29 23:30:00.5+02'", Text: "2020-02-29 21:30:00.5+00"},
	}
	for _, s := range [][2]string{
		{"text", "Zoë\t\\N\n李"}, {"varchar(30)", "O'Neil, \"Al\""}, {"char(12)", "padded"},
		{"smallint", "-32768"}, {"integer", "2147483647"}, {"bigint", "9007199254740993"},
		{"numeric(30,4)", "12345678901234567890123.4500"}, {"numeric", "0.000001"}, {"real", "1.1"}, {"double precision", "0.30000000000000004"},
		{"date", "2020-02-29"}, {"timestamp", "1999-12-31 23:59:59.123456"}, {"time", "12:34:56"}, {"interval", "1 mon 02:00:00"},
		{"boolean", "true"}, {"uuid", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"}, {"inet", "192.0.2.17"}, {"bit(3)", "101"},
		{"json", `{"b": "Ann",   "a": 9007199254740993}`}, {"jsonb", `{"a": [1.50, "Ann"]}`}, {"xml", "<a>Ann</a>"},
		{"text[]", `{ann,"b c",NULL}`}, {"integer[]", "{{11,12},{13,14}}"},
	} {
		samples = append(samples, db.Sample{Declared: s[0], Literal: literal(s[1]), Text: s[1]})
	}
	return samples
}

func (d dialect) Copy(t *db.Table, to db.Name, limit int) []string {
	statements := []string{fmt.Sprintf("CREATE TABLE %s AS SELECT %s FROM %s LIMIT %d", qualified(to), db.Quoted(d, t.Stored()), t.From, limit)}
	if len(t.Primary) > 0 {
		statements = append(statements, fmt.Sprintf("ALTER TABLE %s ADD PRIMARY KEY (%s)", qualified(to), db.Quoted(d, t.Lookup(t.Primary))))
	}
	return statements
}

func (dialect) Drop(n db.Name) string { return "DROP TABLE " + qualified(n) }
