package oracle

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/masker/masker/internal/db"
)

// account is the connected user, with the system privileges that the session has.
type account struct {
	user   string
	system map[string]bool
}

func (c *conn) account(ctx context.Context) (*account, error) {
	// Every session has CREATE SESSION, so there is a row.
	rows, err := c.Query(ctx, "SELECT USER, privilege FROM session_privs")
	a := &account{system: map[string]bool{}}
	for _, row := range rows {
		a.user, a.system[row[1]] = row[0], true
	}
	return a, err
}

// need is a privilege that any account but the owner must be granted.
type need struct {
	// table is what the job names, or zero for the journal.
	table db.Name
	// on is the object, which for a system privilege need only have its owner.
	on db.Name
	// object is the object privilege that serves, if one does, and system the system privilege.
	object, system string
	columns        []string
}

func tableNeed(table, on db.Name, privilege string) need {
	return need{table: table, on: on, object: privilege, system: privilege + " ANY TABLE"}
}

func (n need) grant(user string) string {
	if n.object == "" {
		return "GRANT " + n.system + " TO " + user
	}
	privilege := n.object
	if len(n.columns) > 0 {
		privilege += ` ("` + strings.Join(n.columns, `", "`) + `")`
	}
	return "GRANT " + privilege + " ON " + qualified(n.on) + " TO " + user
}

// suspension finds the verb and the object's owner in a Suspend step. An index or a trigger need not belong to
// its table's owner.
var suspension = regexp.MustCompile(`^(ALTER|DROP) (TABLE|INDEX|TRIGGER) "([^"]+)"`)

func needsOf(u db.Use) []need {
	name := u.Table.Name
	needs := []need{tableNeed(name, name, "SELECT")}
	if u.Rewrite {
		needs = append(needs, tableNeed(name, name, "DELETE"), tableNeed(name, name, "INSERT"))
	} else if len(u.Columns) > 0 {
		update := tableNeed(name, name, "UPDATE")
		update.columns = db.Names(u.Columns)
		needs = append(needs, update)
	}
	for _, o := range u.Suspended {
		for _, step := range o.Suspend {
			switch m := suspension.FindStringSubmatch(step.SQL); {
			case m == nil:
			case m[2] == "TABLE":
				needs = append(needs, tableNeed(name, o.Table, "ALTER"))
			default:
				owner := db.Name{Schema: m[3]}
				needs = append(needs, need{table: name, on: owner, system: m[1] + " ANY " + m[2]})
				if m[1] == "DROP" {
					needs = append(needs, need{table: name, on: owner, system: "CREATE ANY INDEX"})
				}
			}
		}
	}
	return needs
}

func journalNeeds(schema string) []need {
	var needs []need
	for _, table := range []string{db.RecordsTable, db.FencesTable} {
		for _, privilege := range []string{"SELECT", "INSERT", "UPDATE", "DELETE"} {
			needs = append(needs, tableNeed(db.Name{}, db.Name{Schema: schema, Table: fold(table)}, privilege))
		}
	}
	return needs
}

func (d dialect) Grants(a db.Access) []string {
	user := quote(cmp.Or(d.user, "MASKER"))
	grants := []string{"GRANT CREATE SESSION TO " + user}
	var needs []need
	for _, u := range a.Uses {
		needs = append(needs, needsOf(u)...)
	}
	switch a.Journal {
	case "":
	case d.user:
		grants = append(grants, "GRANT CREATE TABLE TO "+user,
			"-- The journal also needs a quota on the default tablespace of "+user+".")
	default:
		grants = append(grants, "-- Create the journal as "+quote(a.Journal)+", or set journal_schema to "+user+
			" and grant that CREATE TABLE and a quota.")
		for _, step := range d.CreateJournal(a.Journal) {
			grants = append(grants, "-- "+step.SQL)
		}
		needs = append(needs, journalNeeds(a.Journal)...)
	}
	for _, n := range needs {
		if n.on.Schema != d.user {
			grants = union(grants, []string{n.grant(user)})
		}
	}
	if slices.ContainsFunc(a.Uses, func(u db.Use) bool { return u.Table.Name.Schema != d.user }) {
		grants = append(grants, "GRANT ANALYZE ANY TO "+user)
	}
	return append(grants, "GRANT EXECUTE ON SYS.DBMS_LOCK TO "+user,
		"-- Optional: SELECT_CATALOG_ROLE shows redaction policies, other schemas' foreign keys and the server's settings.",
		"-- Optional: ANALYZE ANY DICTIONARY lets a run purge the history of statistics, for the whole database.")
}

const grantee = "(grantee IN (USER, 'PUBLIC') OR grantee IN (SELECT role FROM session_roles))"

// granted is the object privileges of an account, on tables and on columns.
type granted map[grantKey]bool

type grantKey struct {
	on                db.Name
	privilege, column string
}

func (c *conn) readGranted(ctx context.Context, owner string, into granted) error {
	rows, err := c.Query(ctx, "SELECT table_name, privilege, NULL FROM all_tab_privs WHERE table_schema = :1 AND "+grantee+
		" UNION ALL SELECT table_name, privilege, column_name FROM all_col_privs WHERE table_schema = :2 AND "+grantee,
		owner, owner)
	for _, row := range rows {
		into[grantKey{db.Name{Schema: owner, Table: row[0]}, row[1], row[2]}] = true
	}
	return err
}

func (n need) metBy(a *account, g granted) bool {
	if n.on.Schema == a.user || a.system[n.system] || g[grantKey{n.on, n.object, ""}] {
		return true
	}
	if n.object == "SELECT" {
		return a.system["READ ANY TABLE"] || g[grantKey{n.on, "READ", ""}]
	}
	lacks := func(column string) bool { return !g[grantKey{n.on, n.object, column}] }
	return len(n.columns) > 0 && !slices.ContainsFunc(n.columns, lacks)
}

func (c *conn) Denied(ctx context.Context, a db.Access) ([]db.Denial, error) {
	account, err := c.account(ctx)
	if err != nil {
		return nil, err
	}
	needs, err := c.journalAccess(ctx, account, a.Journal)
	if err != nil {
		return nil, err
	}
	for _, u := range a.Uses {
		needs = append(needs, needsOf(u)...)
	}
	var denials []db.Denial
	g, read := granted{}, map[string]bool{}
	for _, n := range needs {
		if !n.metBy(account, g) && n.object != "" && !read[n.on.Schema] {
			read[n.on.Schema] = true
			if err := c.readGranted(ctx, n.on.Schema, g); err != nil {
				return nil, err
			}
		}
		d := db.Denial{Table: n.table, Message: "the account lacks a privilege; " + n.grant(quote(account.user))}
		if !n.metBy(account, g) && !slices.Contains(denials, d) {
			denials = append(denials, d)
		}
	}
	unseen, err := c.unseenChildren(ctx, a.Uses)
	return append(denials, unseen...), err
}

// journalAccess returns what it takes to use the journal, and to create it if the account sees none.
func (c *conn) journalAccess(ctx context.Context, a *account, schema string) ([]need, error) {
	if schema == "" {
		return nil, nil
	}
	tables, err := db.Count(ctx, c, "SELECT COUNT(*) FROM all_tables WHERE owner = :1 AND table_name IN (:2, :3)",
		schema, fold(db.RecordsTable), fold(db.FencesTable))
	switch {
	case err != nil:
		return nil, err
	case tables == 2:
		return journalNeeds(schema), nil
	case schema != a.user:
		return append(journalNeeds(schema), need{system: "CREATE ANY TABLE"}, need{system: "CREATE ANY INDEX"}), nil
	case a.system["CREATE ANY TABLE"]:
		return nil, nil
	}
	return []need{{system: "CREATE TABLE"}}, nil
}

const childrenQuery = `SELECT c.owner, c.table_name, c.constraint_name FROM dba_constraints c
JOIN dba_constraints p ON p.owner = c.r_owner AND p.constraint_name = c.r_constraint_name
WHERE c.constraint_type = 'R' AND c.status = 'ENABLED' AND p.owner = :1 AND p.table_name = :2 ORDER BY 1, 2, 3`

const referrersQuery = `SELECT grantee FROM all_tab_privs WHERE table_schema = :1 AND table_name = :2 AND privilege = 'REFERENCES'
UNION SELECT grantee FROM all_col_privs WHERE table_schema = :3 AND table_name = :4 AND privilege = 'REFERENCES' ORDER BY 1`

// unseenChildren finds foreign keys from tables that the account cannot see. They stop a key from being suspended,
// and the DELETE of a rewrite would cascade along them.
func (c *conn) unseenChildren(ctx context.Context, uses []db.Use) ([]db.Denial, error) {
	var denials []db.Denial
	for _, u := range uses {
		name := u.Table.Name
		if !u.Rewrite && !slices.ContainsFunc(u.Suspended, func(o db.Object) bool { return o.Kind == db.Unique }) {
			continue
		}
		children, err := c.Query(ctx, childrenQuery, name.Schema, name.Table)
		var referrers [][]string
		if hidden(err) {
			// No foreign key crosses schemas without this grant.
			referrers, err = c.Query(ctx, referrersQuery, name.Schema, name.Table, name.Schema, name.Table)
		}
		if err != nil {
			return nil, err
		}
		for _, row := range children {
			if !slices.ContainsFunc(u.Table.Objects, func(o db.Object) bool { return o.Table == nameOf(row) && o.Name == row[2] }) {
				denials = append(denials, db.Denial{Table: name, Message: fmt.Sprintf("the foreign key %s refers to %s from "+
					"a table that the account cannot see; grant SELECT, UPDATE and ALTER on %s", row[2], name, qualified(nameOf(row)))})
			}
		}
		for _, row := range referrers {
			denials = append(denials, db.Denial{Table: name, Message: fmt.Sprintf("%s may have foreign keys to %s that "+
				"the account cannot see; grant it SELECT on DBA_CONSTRAINTS", row[0], name)})
		}
	}
	return denials, nil
}
