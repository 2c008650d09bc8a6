package db

import "context"

// Marker is a [Backend] on which an UPDATE moves the row, so that addresses cannot tell which rows are done.
// A batch's journal record is then named by its mark, and a [Selection] with Unmarked skips rows that bear one.
type Marker interface {
	// Mark returns what the rows written by the connection's open transaction will bear.
	Mark(ctx context.Context, c Conn) (string, error)
}

// Scrubber is a [Conn] that can rebuild one table's storage without the old values.
type Scrubber interface {
	// Scrub returns why old values may remain, or nothing. It runs before suspended indexes return.
	// rewritten tells that every row has just been replaced through Empty and Insert.
	Scrub(ctx context.Context, t *Table, rewritten bool) (string, error)
}

// Vacuumer is a [Conn] that can rebuild only the whole database's storage, which may change row addresses.
type Vacuumer interface {
	// Vacuum returns why old values may remain, or nothing.
	Vacuum(ctx context.Context) (string, error)
}

// Speller is a [Conn] that can tell how a column will spell a value that a person wrote, such as 1:00 for a time.
type Speller interface {
	// Spell writes nothing. If the column does not take the value, the error has class [BadValue].
	Spell(ctx context.Context, t *Table, c *Column, value string) (string, error)
}

// Evaluator is a [Conn] that can compute expressions over rows that are in no table.
type Evaluator interface {
	// Evaluate gives a cell per expression for each of the rows, which hold t's Columns, that meets the condition, if
	// there is one. It writes nothing.
	Evaluate(ctx context.Context, t Target, rows *Rows, expressions []string, condition string) (*Rows, error)
}

// Collator is a [Backend] on which two values can be equal in a join and yet not the same text.
type Collator interface {
	// Unalike is a query for up to limit pairs of the two expressions, from the join, that are not the same text.
	Unalike(a, b, join string, limit int) string
}

// Reverter is a [Conn] on which a script can take on a role that may not write the journal.
type Reverter interface {
	// Revert gives the rest of the open transaction the role that the connection started with.
	Revert(ctx context.Context) error
}

// Peeker is a [Conn] on which a script's settings change what a read gives, or a failed read spoils its transaction.
type Peeker interface {
	// Peek runs read with the settings of a [Work] connection, and leaves the transaction as it was.
	Peek(ctx context.Context, read func()) error
}

// Viewer is a [Conn] to a database that has materialized views.
type Viewer interface {
	// Views lists the populated materialized views that depend on the tables, each after those that it reads.
	Views(ctx context.Context, tables []*Table) ([]View, error)
}

// View is a materialized view.
type View struct {
	Name Name
	// Refresh replaces its rows and statistics.
	Refresh []string
	// Denied says why the account cannot refresh it.
	Denied string
}

// Exporter is a [Backend] whose server can write files itself.
type Exporter interface {
	// Export has up to e.Workers of the server's workers each write a file, a line per row.
	Export(ctx context.Context, e Export) ([]Exported, error)
}

// Export describes a server-side unload of one table.
type Export struct {
	Table *Table
	// Record is the SQL expression that makes a line, and Where selects the rows, if it is not empty.
	Record, Where string
	// Directory is a place on the server. File names start with Prefix, which needs no quoting.
	Directory, Prefix string
	Workers           int
	// At is the ID of an open [Snapshot].
	At string
}

// Exported is a file that the server wrote.
type Exported struct {
	File string
	Rows int64
}
