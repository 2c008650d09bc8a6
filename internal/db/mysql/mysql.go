// Package mysql is the back end for MySQL and MariaDB. It addresses rows by the primary key, or another unique key
// without NULLs. Foreign keys stay in place: a connection with foreign_key_checks off neither checks nor cascades them.
package mysql

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/go-sql-driver/mysql"

	"github.com/masker/masker/internal/db"
	"github.com/masker/masker/internal/db/rawconn"
)

// pinnedReads is strict about values, lets zero and invalid dates and an id of 0 be written back, and keeps the two
// modes that decide what a user's filter means.
const pinnedReads = `SET NAMES utf8mb4, time_zone = '+00:00', sql_select_limit = 18446744073709551615,
sql_mode = CONCAT('STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES,NO_ENGINE_SUBSTITUTION',
  IF(FIND_IN_SET('ANSI_QUOTES', @@sql_mode), ',ANSI_QUOTES', ''), IF(FIND_IN_SET('PIPES_AS_CONCAT', @@sql_mode), ',PIPES_AS_CONCAT', ''))`

const pinned = pinnedReads + `, foreign_key_checks = 0, autocommit = 1, sql_safe_updates = 0,
sql_quote_show_create = 1, net_write_timeout = 86400, wait_timeout = 2000000`

const (
	pinnedMariaDB = "SET max_statement_time = 0, system_versioning_alter_history = KEEP"
	pinnedMySQL   = "SET max_execution_time = 0, information_schema_stats_expiry = 0"
)

type backend struct {
	dialect
	connector      driver.Connector
	host, database string
	init           []string
	// rebuilding is held while a table with foreign keys is rebuilt. InnoDB fails one of two related rebuilds at once.
	rebuilding sync.Mutex
}

// Open prepares to connect to the URL. Each connection first runs the init statements.
func Open(address string, init []string) (db.Backend, error) {
	invalid := errors.New("the database URL is not valid; write mysql://user:password@host:3306/database, with ?socket=PATH or ?tls=true if needed")
	u, err := url.Parse(address)
	if err != nil || len(u.Path) < 2 {
		return nil, invalid
	}
	query := u.Query()
	socket := query.Get("socket")
	query.Del("socket")
	config, err := mysql.ParseDSN("/?" + query.Encode())
	if err != nil {
		return nil, invalid
	}
	config.Net, config.Addr = "tcp", net.JoinHostPort(cmp.Or(u.Hostname(), "localhost"), cmp.Or(u.Port(), "3306"))
	if config.TLS != nil && !config.TLS.InsecureSkipVerify {
		config.TLS.ServerName = u.Hostname()
	}
	if socket != "" {
		config.Net, config.Addr = "unix", socket
	}
	config.User, config.DBName = u.User.Username(), u.Path[1:]
	config.Passwd, _ = u.User.Password()
	config.ClientFoundRows, config.InterpolateParams, config.ParseTime = true, true, false
	config.Timeout, config.MaxAllowedPacket, config.Logger = cmp.Or(config.Timeout, 15*time.Second), 0, &mysql.NopLogger{}
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, invalid
	}
	return &backend{connector: connector, host: config.Addr, database: config.DBName, init: init}, nil
}

func (b *backend) Close() error { return nil }

func (b *backend) Connect(ctx context.Context, purpose db.Purpose) (db.Conn, error) {
	return b.connect(ctx, purpose)
}

func (b *backend) connect(ctx context.Context, purpose db.Purpose) (*conn, error) {
	c := &conn{Conn: rawconn.Conn{Rebuild: rebuild}, backend: b}
	opened, err := b.connector.Connect(ctx)
	if err != nil {
		return nil, c.Err(ctx, err)
	}
	c.Driver = opened.(rawconn.Driver)
	if err := c.prepare(ctx, purpose); err != nil {
		_ = c.Close()
		return nil, err
	}
	return c, nil
}

func (c *conn) prepare(ctx context.Context, purpose db.Purpose) error {
	for _, sql := range c.init {
		if _, err := c.Exec(ctx, sql); err != nil {
			return fmt.Errorf("connection_init: %w", err)
		}
	}
	version, err := c.Query(ctx, "SELECT VERSION()")
	if err != nil {
		return err
	}
	if c.version, c.maria = version[0][0], strings.Contains(version[0][0], "MariaDB"); purpose == db.Scripts {
		return nil
	}
	statements := []string{pinned, "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED", pinnedMySQL}
	if c.maria {
		statements[2] = pinnedMariaDB
		if purpose == db.Batches {
			statements[2] += ", idle_transaction_timeout = 60"
		}
	}
	return c.execAll(ctx, statements...)
}

// Snapshot starts the readers' transactions while another connection holds read locks on the tables.
// An account that may not lock tables gets one reader.
func (b *backend) Snapshot(ctx context.Context, at string, tables []*db.Table, readers int) (*db.Snapshot, error) {
	if at != "" {
		return nil, db.ErrSnapshotGone
	}
	gate, err := b.connect(ctx, db.Work)
	if err != nil {
		return nil, err
	}
	defer gate.Close()
	locks := make([]string, len(tables))
	for i, t := range tables {
		locks[i] = t.From + " READ"
	}
	if readers > 1 && gate.execAll(ctx, "SET lock_wait_timeout = 30", "LOCK TABLES "+strings.Join(locks, ", ")) != nil {
		readers = 1
	}
	s := db.NewSnapshot("")
	for range readers {
		c, err := b.connect(ctx, db.Work)
		if err == nil {
			s.Readers = append(s.Readers, c)
			err = c.execAll(ctx, "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ", "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY")
		}
		if err != nil {
			s.Close()
			return nil, err
		}
	}
	return s, nil
}
