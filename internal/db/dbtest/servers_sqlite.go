package dbtest

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	_ "modernc.org/sqlite" // the driver behind Open
)

// sqliteProduct keeps each database in a folder of its own, with its journal files.
type sqliteProduct struct{}

func (sqliteProduct) folder(d *Database) string { return filepath.Join(d.server.dir, d.Name) }

func (p sqliteProduct) path(d *Database) string { return filepath.Join(p.folder(d), d.Name+".db") }

func (p sqliteProduct) url(d *Database) string { return "sqlite:" + p.path(d) }

func (p sqliteProduct) open(d *Database) (*sql.DB, error) {
	source := p.path(d) + "?_pragma=busy_timeout(30000)"
	if !d.server.fullSize {
		source += "&_pragma=synchronous(off)"
	}
	return sql.Open("sqlite", source)
}

func (p sqliteProduct) create(d *Database) error {
	if err := os.Mkdir(p.folder(d), 0o700); err != nil {
		return err
	}
	// This writes the header, so that the file is a database and not merely empty.
	return d.execute("vacuum")
}

func (p sqliteProduct) drop(d *Database) error { return os.RemoveAll(p.folder(d)) }

func (sqliteProduct) run(d *Database, script string) error { return d.execute(script) }

func (sqliteProduct) query(d *Database, query string) ([][]string, error) {
	rows, columns, err := d.fetch(query)
	if err != nil || !slices.ContainsFunc(columns, declaredAsTime) {
		return rows, err
	}
	// The driver rewrites the text of a column declared as a time. A unary plus hides the declaration.
	names := make([]string, len(columns))
	for i := range names {
		names[i] = fmt.Sprintf("c%d", i)
	}
	rows, _, err = d.fetch(fmt.Sprintf("with result(%s) as (%s\n) select +%s from result",
		strings.Join(names, ", "), strings.TrimRight(query, "; \t\n"), strings.Join(names, ", +")))
	return rows, err
}

func declaredAsTime(column *sql.ColumnType) bool {
	return strings.Contains(column.DatabaseTypeName(), "DATE") || strings.Contains(column.DatabaseTypeName(), "TIME")
}

func (sqliteProduct) numbers(n int) string {
	return fmt.Sprintf("with recursive s(i) as (select 1 union all select i + 1 from s limit %d) select i from s", n)
}

func (p sqliteProduct) schema(d *Database) ([]string, error) {
	rows, err := p.query(d, `select type || ' ' || name || ' ' || coalesce(sql, '') from sqlite_master
		where tbl_name not glob 'masker_*' and tbl_name not glob 'sqlite_*'`)
	return slices.Concat(rows...), err
}

func (p sqliteProduct) files(d *Database) ([]string, error) { return filepath.Glob(p.path(d) + "*") }
