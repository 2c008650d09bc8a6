package oracle

import (
	"context"
	"fmt"

	"github.com/masker/masker/internal/db"
)

const (
	// Redo logs and undo under these sizes, in MiB, stall a run that writes at full speed.
	smallRedo, smallUndo = 1024, 2048
)

func (c *conn) Server(ctx context.Context) (db.Server, error) {
	rows, err := c.Query(ctx, "SELECT SYS_CONTEXT('USERENV', 'CON_NAME'), SYS_CONTEXT('USERENV', 'SERVER_HOST'), "+
		currentSchema+", SYS_CONTEXT('USERENV', 'DATABASE_ROLE') FROM dual")
	if err != nil {
		return db.Server{}, err
	}
	s := db.Server{
		Product: "Oracle", Database: rows[0][0], Host: rows[0][1], Schemas: []string{rows[0][2]},
		OutOfReach: []string{
			"undo, which AS OF queries can read until it is reused: switch to a new undo tablespace and drop the old one",
			"online and archived redo logs, flashback logs and backups: cycle the logs, and delete the rest with RMAN",
			"free space in table, index, LOB and temporary segments: move the tables to a new tablespace and drop the " +
				"old one, or hand out a Data Pump export made with EXCLUDE=STATISTICS",
			"dropped tables: PURGE RECYCLEBIN",
			"bind values and literals in AWR, SQL plan baselines and the audit trail: purge them",
		},
	}
	if rows[0][3] == "PHYSICAL STANDBY" {
		s.ReadOnly = "it is a physical standby"
	}
	// Most of these views need SELECT_CATALOG_ROLE. Without it there is simply less to say.
	for _, probe := range []struct {
		query string
		note  func(s *db.Server, row []string)
	}{
		{
			"SELECT version FROM product_component_version WHERE product LIKE 'Oracle%'",
			func(s *db.Server, row []string) { s.Version = row[0] },
		},
		{
			`SELECT "LIMIT" FROM user_resource_limits WHERE resource_name = 'SESSIONS_PER_USER'`,
			func(s *db.Server, row []string) { s.Connections = number(row[0]) },
		},
		{"SELECT open_mode, log_mode, flashback_on FROM v$database", noteLogging},
		{"SELECT FLOOR(MIN(bytes) / 1048576) FROM v$log", noteRedo},
		{
			"SELECT FLOOR(SUM(GREATEST(f.bytes, f.maxbytes)) / 1048576) FROM dba_data_files f " +
				"JOIN v$parameter p ON f.tablespace_name = UPPER(p.value) WHERE p.name = 'undo_tablespace'",
			noteUndo,
		},
	} {
		rows, err := c.peek(ctx, probe.query)
		if err != nil {
			return db.Server{}, err
		}
		if len(rows) > 0 && rows[0][0] != "" {
			probe.note(&s, rows[0])
		}
	}
	return s, nil
}

func noteLogging(s *db.Server, row []string) {
	if row[0] != "READ WRITE" && s.ReadOnly == "" {
		s.ReadOnly = "it is open " + row[0]
	}
	if row[1] == "ARCHIVELOG" {
		s.Advice = append(s.Advice, "archive logging is on, so the run's redo, originals included, is archived; "+
			"provision the copy in NOARCHIVELOG mode")
	}
	if row[2] == "YES" {
		s.Advice = append(s.Advice, "Flashback Database is on, so the run can be undone; ALTER DATABASE FLASHBACK OFF")
	}
}

func noteRedo(s *db.Server, row []string) {
	if size := number(row[0]); size < smallRedo {
		s.Advice = append(s.Advice, fmt.Sprintf(
			"a redo log has only %d MiB, so the run will wait for log switches; use logs of %d MiB or more", size, smallRedo))
	}
}

func noteUndo(s *db.Server, row []string) {
	if size := number(row[0]); size < smallUndo {
		s.Advice = append(s.Advice, fmt.Sprintf("the undo tablespace can grow to only %d MiB; allow %d MiB or more, "+
			"and for a rewrite more than the table's size", size, smallUndo))
	}
}

const namesQuery = `SELECT t.owner, t.table_name FROM all_tables t JOIN all_users u ON u.username = t.owner
WHERE u.oracle_maintained = 'N' AND t.temporary = 'N' AND t.secondary = 'N' AND t.nested = 'NO' AND t.dropped = 'NO'
AND NVL(t.iot_type, 'IOT') = 'IOT' AND t.table_name NOT LIKE 'MLOG$%' AND t.table_name NOT LIKE 'SYS\_FBA\_%' ESCAPE '\'
ORDER BY t.owner, t.table_name`

func (c *conn) Names(ctx context.Context) ([]db.Name, error) {
	derived, err := c.Query(ctx,
		"SELECT owner, container_name FROM all_mviews UNION ALL SELECT owner, table_name FROM all_external_tables")
	if err != nil {
		return nil, err
	}
	skip := map[db.Name]bool{}
	for _, row := range derived {
		skip[nameOf(row)] = true
	}
	rows, err := c.Query(ctx, namesQuery)
	var names []db.Name
	for _, row := range rows {
		if !skip[nameOf(row)] {
			names = append(names, nameOf(row))
		}
	}
	return names, err
}

// nameOf reads an owner and a name from the start of a row.
func nameOf(row []string) db.Name { return db.Name{Schema: row[0], Table: row[1]} }
