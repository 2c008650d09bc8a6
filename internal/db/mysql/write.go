package mysql

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/masker/masker/internal/db"
)

// stage is a temporary table, private to its connection. It holds keys and fakes, never an original.
const stage = "masker_stage"

// statementBytes keeps a multi-row INSERT well under the smallest default max_allowed_packet.
const statementBytes = 1 << 20

// selfUpdating ends the Declared type of a column that an UPDATE sets to the time unless it is assigned.
const selfUpdating = " ON UPDATE CURRENT_TIMESTAMP"

func (c *conn) Update(ctx context.Context, t db.Target, rows *db.Rows) (int64, error) {
	if err := c.stage(ctx, t.Table, slices.Concat(t.KeyColumns(), t.Columns), rows, 0); err != nil {
		return 0, err
	}
	return c.Exec(ctx, updateSQL(t))
}

func updateSQL(t db.Target) string {
	var match, set []string
	for _, c := range t.KeyColumns() {
		match = append(match, fmt.Sprintf("t.%s = s.%[1]s", quote(c.Name)))
	}
	for _, c := range t.Table.Columns {
		if slices.Contains(t.Columns, c) {
			set = append(set, fmt.Sprintf("t.%s = s.%[1]s", quote(c.Name)))
		} else if strings.HasSuffix(c.Declared, selfUpdating) {
			set = append(set, fmt.Sprintf("t.%s = t.%[1]s", quote(c.Name)))
		}
	}
	return fmt.Sprintf("/* masker */ UPDATE %s s STRAIGHT_JOIN %s t ON %s SET %s", stage, t.Table.From, strings.Join(match, " AND "), strings.Join(set, ", "))
}

// stage fills the staging table with the rows' cells from first on. The outer join makes every column nullable.
func (c *conn) stage(ctx context.Context, t *db.Table, columns []*db.Column, rows *db.Rows, first int) error {
	// Emptying a table without transactions is instant, and MySQL 8 keeps temporary InnoDB tables cheaply.
	engine := "InnoDB"
	if c.maria {
		engine = "MyISAM"
	}
	create := fmt.Sprintf("CREATE TEMPORARY TABLE %s ENGINE = %s SELECT %s FROM (SELECT 1) masker_one LEFT JOIN %s ON 0 LIMIT 0",
		stage, engine, db.Quoted(c, columns), t.From)
	prepare := []string{"DELETE FROM " + stage}
	if c.staged != create {
		prepare = []string{"DROP TEMPORARY TABLE IF EXISTS " + stage, create}
	}
	c.staged = ""
	if err := c.execAll(ctx, prepare...); err != nil {
		return err
	}
	c.staged = create
	_, err := c.insertRows(ctx, "INSERT INTO "+stage+" VALUES ", columns, rows, first)
	return err
}

func (c *conn) insertRows(ctx context.Context, head string, columns []*db.Column, rows *db.Rows, first int) (int64, error) {
	var total int64
	for row, n := 0, rows.Len(); row < n; {
		sql := c.buffer[:0]
		sql = append(sql, head...)
		for ; row < n && len(sql) < statementBytes+len(head); row++ {
			sql = append(sql, '(')
			for i, column := range columns {
				sql = append(appendLiteral(sql, column, rows.Cell(row, first+i)), ',')
			}
			sql = append(sql[:len(sql)-1], "),"...)
		}
		c.buffer = sql
		inserted, err := c.Exec(ctx, string(sql[:len(sql)-1]))
		if err != nil {
			return 0, err
		}
		total += inserted
	}
	return total, nil
}

// Hold locks the rows that exist. The engine's count of them notices any that arrive.
func (c *conn) Hold(ctx context.Context, t *db.Table) error {
	_, err := c.Query(ctx, "SELECT COUNT(*) FROM "+t.From+" FOR UPDATE")
	return err
}

// Empty deletes, because TRUNCATE survives a rollback.
func (c *conn) Empty(ctx context.Context, t *db.Table, condition string) error {
	return c.execAll(ctx, "DELETE FROM "+t.From+db.Where(condition))
}

func insertSQL(t db.Target) string {
	return fmt.Sprintf("/* masker */ INSERT INTO %s (%s) VALUES ", t.Table.From, db.Quoted(dialect{}, t.Columns))
}

func (c *conn) Insert(ctx context.Context, t db.Target, next func() (*db.Rows, error)) (int64, error) {
	for total := int64(0); ; {
		rows, err := next()
		if rows == nil || err != nil {
			return total, err
		}
		n, err := c.insertRows(ctx, insertSQL(t), t.Columns, rows, rows.Lead)
		if err != nil {
			return 0, err
		}
		total += n
	}
}
