//go:build cgo

package oracle

import (
	"database/sql/driver"

	"github.com/godror/godror"
	"github.com/godror/godror/dsn"
)

//nolint:unparam // A build without cgo returns the error.
func newConnector(params dsn.ConnectionParams) (driver.Connector, error) {
	return godror.NewConnector(params), nil
}

// fetchOptions are the extra arguments of a query that fetches so many rows at a time.
// With locators, a LOB arrives as a reader instead of a value.
func fetchOptions(rows int, locators bool) []any {
	options := []any{godror.FetchArraySize(rows)}
	if locators {
		options = append(options, godror.LobAsReader())
	}
	return options
}
