package mysql

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/masker/masker/internal/db"
)

var defaultPartition = regexp.MustCompile("PARTITION [`\"].*[`\"] DEFAULT\\b")

// addPartitions gives each table that is partitioned by range or list the check that a row has a partition.
func (c *conn) addPartitions(ctx context.Context, d described, schema string) error {
	rows, err := c.Query(ctx, `SELECT table_schema, table_name, partition_method, partition_expression, partition_description
FROM information_schema.partitions WHERE table_schema = ? AND partition_method IN ('RANGE', 'RANGE COLUMNS', 'LIST', 'LIST COLUMNS')
  AND COALESCE(subpartition_ordinal_position, 1) = 1 ORDER BY CAST(table_name AS BINARY), partition_ordinal_position`, schema)
	d.each(rows, 0, func(t *db.Table, run [][]string) {
		bounds := make([]string, len(run))
		for i, row := range run {
			bounds[i] = row[4]
		}
		key := c.unescape(run[0][3])
		condition := below(key, bounds[len(bounds)-1])
		if strings.HasPrefix(run[0][2], "LIST") {
			// MariaDB's dictionary shows a default partition as a list of 0 or MAXVALUE.
			// An account with grants on single columns may not see the definition. The server then has the only check.
			if created, err := c.Query(ctx, "SHOW CREATE TABLE "+t.From); err != nil || defaultPartition.MatchString(created[0][1]) {
				return
			}
			condition = among(key, strings.Join(bounds, ","))
		}
		// It also shows the upper half of BIGINT UNSIGNED as negative.
		wraps := strings.Contains(strings.Join(bounds, ""), "-") &&
			slices.ContainsFunc(t.Lookup(t.Reads(key, c)), func(column *db.Column) bool { return column.Type.Max > math.MaxInt64 })
		if condition != "" && !wraps {
			t.Checks = append(t.Checks, db.Check{Name: "the bounds of the partitions", Condition: condition})
		}
	})
	return err
}

// below is the condition of a range's last bound, or empty if it has none. NULL sorts first, and so passes.
func below(key, bound string) string {
	if strings.HasPrefix(bound, "MAXVALUE") {
		return ""
	}
	// Against NULL, the columns before it decide the comparison, or else it passes.
	return fmt.Sprintf("(%s) < (%s)", key, strings.ReplaceAll(bound, ",MAXVALUE", ",NULL"))
}

// among is the condition of a list's values. If they include NULL, any key with a NULL in it passes.
func among(key, values string) string {
	condition := fmt.Sprintf("((%s) IN (%s)) IS TRUE", key, values)
	if strings.Contains(values, "NULL") {
		condition += fmt.Sprintf(" OR ((%s) = (%[1]s)) IS NULL", key)
	}
	return condition
}
