package mysql

import (
	"context"
	"fmt"
	"slices"

	"github.com/masker/masker/internal/db"
)

// Scrub rebuilds the table in a new file, as OPTIMIZE TABLE does, but with a failure reported as an error.
func (c *conn) Scrub(ctx context.Context, t *db.Table, _ bool) (string, error) {
	g, err := c.readGrants(ctx)
	if err != nil || !g.has("ALTER", t.Name) {
		return "the account needs the ALTER privilege to rebuild it", err
	}
	if slices.ContainsFunc(t.Objects, func(o db.Object) bool { return o.Kind == db.ForeignKey }) {
		c.rebuilding.Lock()
		defer c.rebuilding.Unlock()
	}
	if err := db.RunSteps(ctx, c, []db.Step{{SQL: "ALTER TABLE " + t.From + " FORCE"}}); err != nil {
		return "", err
	}
	if own, err := db.Count(ctx, c, "SELECT @@innodb_file_per_table + 0"); own == 0 {
		return "innodb_file_per_table is off, so its old pages stay in the system tablespace", err
	}
	versioned, err := db.Count(ctx, c, "SELECT COUNT(*) FROM information_schema.tables WHERE table_schema = ? AND table_name = ? AND table_type = 'SYSTEM VERSIONED'",
		t.Name.Schema, t.Name.Table)
	if versioned > 0 {
		return "its system-versioned history holds the originals; run DELETE HISTORY and then OPTIMIZE TABLE", err
	}
	return "", err
}

// Refresh leaves AUTO_INCREMENT to the server: such a column is masked by a rewrite, whose INSERTs move the counter.
func (c *conn) Refresh(ctx context.Context, t *db.Table, columns []*db.Column) ([]string, error) {
	err := c.refreshColumnStatistics(ctx, t, columns)
	if err == nil {
		_, err = c.Query(ctx, "ANALYZE TABLE "+t.From)
	}
	if err != nil && db.ClassOf(err) == db.Fatal && ctx.Err() == nil {
		return []string{"any column statistics, which this account could not refresh: " + err.Error()}, nil
	}
	return nil, err
}

func (c *conn) refreshColumnStatistics(ctx context.Context, t *db.Table, columns []*db.Column) error {
	if c.maria {
		// ANALYZE would leave the old least and greatest values of an empty table.
		held, err := c.Exec(ctx, "DELETE FROM mysql.column_stats WHERE db_name = ? AND table_name = ?", t.Name.Schema, t.Name.Table)
		if held > 0 {
			_, err = c.Query(ctx, "ANALYZE TABLE "+t.From+" PERSISTENT FOR ALL")
		}
		return err
	}
	histograms, err := c.Query(ctx, `SELECT column_name, histogram ->> '$."number-of-buckets-specified"'
FROM information_schema.column_statistics WHERE schema_name = ? AND table_name = ?`, t.Name.Schema, t.Name.Table)
	for _, h := range histograms {
		if err == nil && len(columns) > 0 {
			_, err = c.Query(ctx, fmt.Sprintf("ANALYZE TABLE %s UPDATE HISTOGRAM ON %s WITH %d BUCKETS", t.From, quote(h[0]), number(h[1])))
		}
	}
	return err
}
