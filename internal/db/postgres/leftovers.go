package postgres

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/masker/masker/internal/db"
)

// family starts a query with the table $1, its partitions and their indexes.
const family = `WITH part AS (SELECT relid::oid FROM pg_partition_tree($1::regclass) UNION SELECT $1::regclass::oid),
family AS (SELECT relid FROM part UNION SELECT indexrelid FROM pg_index JOIN part ON indrelid = relid) `

func (c *conn) owns(ctx context.Context, t *db.Table) (bool, error) {
	foreign, err := db.Count(ctx, c, family+`SELECT count(*) FROM part JOIN pg_class c ON c.oid = relid
WHERE NOT pg_has_role(relowner, 'USAGE')
  AND NOT pg_has_role((SELECT datdba FROM pg_database WHERE datname = current_database()), 'USAGE')`, qualified(t.Name))
	return foreign == 0, err
}

const moveSequence = `SELECT setval(seqrelid, least(top, seqmax)::bigint) FROM (SELECT max(%s) top FROM %s) t, %s s, pg_sequence
WHERE seqrelid = %s::regclass AND top >= s.last_value`

func (c *conn) Refresh(ctx context.Context, t *db.Table, columns []*db.Column) ([]string, error) {
	for _, column := range columns {
		for _, s := range column.Sequences {
			if _, err := c.Exec(ctx, fmt.Sprintf(moveSequence, quote(column.Name), t.From, qualified(s), literal(qualified(s)))); err != nil {
				return nil, fmt.Errorf("move sequence %s: %w", s, err)
			}
		}
	}
	// The statistics of the tables that this one inherits from describe its rows too.
	ancestors, err := c.Query(ctx, `WITH RECURSIVE up(oid) AS (SELECT $1::regclass::oid UNION SELECT inhparent FROM pg_inherits JOIN up ON inhrelid = up.oid)
SELECT n.nspname, c.relname FROM up JOIN pg_class c USING (oid) JOIN pg_namespace n ON n.oid = c.relnamespace`, qualified(t.Name))
	var left []string
	for _, name := range db.NamesOf(ancestors) {
		more, err := c.analyze(ctx, &db.Table{Name: name})
		if err != nil {
			return nil, err
		}
		left = append(left, more...)
	}
	return left, err
}

// analyze first deletes the statistics where it may, since ANALYZE leaves those of an empty table or partition, and
// of a column whose target is zero.
func (c *conn) analyze(ctx context.Context, t *db.Table) ([]string, error) {
	name := qualified(t.Name)
	if owns, err := c.owns(ctx, t); err != nil || !owns {
		return []string{"its statistics, which only its owner can refresh with ANALYZE"}, err
	}
	superuser := c.pg.ParameterStatus("is_superuser") == "on"
	if superuser {
		if _, err := c.Exec(ctx, family+`, plain AS (DELETE FROM pg_statistic WHERE starelid IN (SELECT relid FROM family))
DELETE FROM pg_statistic_ext_data WHERE stxoid IN (SELECT oid FROM pg_statistic_ext JOIN part ON stxrelid = relid)`, name); err != nil {
			return nil, err
		}
	}
	if _, err := c.Exec(ctx, "ANALYZE "+name); err != nil || superuser {
		return nil, err
	}
	stale, err := db.Count(ctx, c, family+`SELECT count(*) FROM part JOIN pg_class c ON c.oid = relid
JOIN pg_namespace n ON n.oid = c.relnamespace JOIN pg_stats s ON s.schemaname = n.nspname AND s.tablename = c.relname
JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = s.attname WHERE c.reltuples = 0 OR a.attstattarget = 0`, name)
	if stale > 0 {
		return []string{"statistics that ANALYZE does not replace (no rows, or a target of zero); a superuser can delete them from pg_statistic"}, err
	}
	return nil, err
}

// snapshotPatience is how long a scrub waits for other programs' old snapshots.
const snapshotPatience = 30 * time.Second

// holdersQuery counts what may still see rows that were removed before transaction $1: masker's own running
// statements, which end by themselves, then everything.
const holdersQuery = `SELECT count(*) FILTER (WHERE own), count(*) FROM (
  SELECT application_name = 'masker' AND state = 'active' own, greatest(age(backend_xmin), age(backend_xid)) age
    FROM pg_stat_activity WHERE pid <> pg_backend_pid() AND backend_type IS DISTINCT FROM 'autovacuum worker'
    AND (datname = current_database() OR datname IS NULL OR backend_xid IS NOT NULL)
  UNION ALL SELECT false, age(transaction) FROM pg_prepared_xacts
  UNION ALL SELECT false, age(xmin) FROM pg_replication_slots) holders
WHERE age >= age($1::xid)`

// Scrub runs VACUUM FULL, which copies the rows that an older snapshot can still see, so it waits for those first.
func (c *conn) Scrub(ctx context.Context, t *db.Table, rewritten bool) (string, error) {
	if rewritten {
		return "", nil
	}
	if owns, err := c.owns(ctx, t); err != nil || !owns {
		return "only its owner can run VACUUM FULL", err
	}
	reason, err := c.outwait(ctx)
	if err != nil {
		return "", err
	}
	name := qualified(t.Name)
	const files = family + "SELECT relfilenode FROM part JOIN pg_class c ON c.oid = relid WHERE relkind = 'r'"
	before, err := c.Query(ctx, files, name)
	if err != nil {
		return "", err
	}
	if _, err := c.Exec(ctx, "VACUUM FULL "+name); err != nil {
		return "", err
	}
	old, _ := json.Marshal(db.FirstCells(before))
	kept, err := db.Count(ctx, c, "SELECT count(*) FROM ("+files+") f WHERE $2::jsonb ? relfilenode::text", name, string(old))
	if kept > 0 {
		return "VACUUM FULL passed it over", err
	}
	return reason, err
}

func (c *conn) outwait(ctx context.Context) (string, error) {
	now, err := c.Query(ctx, "SELECT xid(pg_current_xact_id())")
	if err != nil {
		return "", err
	}
	for start := time.Now(); ; {
		holders, err := c.Query(ctx, holdersQuery, now[0][0])
		switch {
		case err != nil || holders[0][1] == "0":
			return "", err
		case holders[0][0] == "0" && time.Since(start) > snapshotPatience:
			return "an older transaction, replication slot or standby still sees the old rows; end it and run VACUUM FULL", nil
		}
		if err := db.Sleep(ctx, 20*time.Millisecond); err != nil {
			return "", err
		}
	}
}

// viewsQuery starts from the tables, their partitions and their ancestors. The catalog does not say what a user's
// function reads, so a view that calls one counts as reading them.
const viewsQuery = `WITH RECURSIVE source(oid) AS (
  SELECT rel FROM json_array_elements_text($1::json) name,
    LATERAL (SELECT relid::oid rel FROM pg_partition_tree(name::regclass) UNION SELECT name::regclass::oid) part
  UNION SELECT inhparent FROM pg_inherits JOIN source ON inhrelid = source.oid),
reader(oid, depth) AS (
  (SELECT oid, 0 FROM source UNION SELECT w.ev_class, 50 FROM pg_rewrite w
   JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = w.oid AND d.refclassid = 'pg_proc'::regclass
   JOIN pg_proc f ON f.oid = d.refobjid AND f.provolatile <> 'i' AND f.oid >= 16384
   WHERE w.ev_type = '1' AND NOT EXISTS (SELECT FROM pg_depend e WHERE e.classid = d.refclassid AND e.objid = f.oid AND e.deptype = 'e'))
  UNION
  SELECT w.ev_class, depth + 1 FROM reader
  JOIN pg_depend d ON d.refobjid = reader.oid AND d.refclassid = 'pg_class'::regclass AND d.classid = 'pg_rewrite'::regclass
  JOIN pg_rewrite w ON w.oid = d.objid AND w.ev_type = '1' AND w.ev_class <> reader.oid WHERE depth < 100)
SELECT n.nspname, c.relname, pg_has_role(c.relowner, 'USAGE') FROM reader JOIN pg_class c USING (oid)
JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.relkind = 'm' AND c.relispopulated
GROUP BY 1, 2, 3 ORDER BY max(depth), 1, 2`

func (c *conn) Views(ctx context.Context, tables []*db.Table) ([]db.View, error) {
	names := make([]string, len(tables))
	for i, t := range tables {
		names[i] = qualified(t.Name)
	}
	argument, _ := json.Marshal(names)
	rows, err := c.Query(ctx, viewsQuery, string(argument))
	views := make([]db.View, len(rows))
	for i, name := range db.NamesOf(rows) {
		views[i] = db.View{Name: name, Refresh: []string{"REFRESH MATERIALIZED VIEW " + qualified(name), "ANALYZE " + qualified(name)}}
		if c.pg.ParameterStatus("is_superuser") == "on" {
			// ANALYZE would leave the statistics of a view that is now empty.
			views[i].Refresh = slices.Insert(views[i].Refresh, 1, "DELETE FROM pg_statistic WHERE starelid = "+literal(qualified(name))+"::regclass")
		}
		if rows[i][2] != "t" {
			views[i].Denied = "only its owner can refresh it"
		}
	}
	return views, err
}
