package oracle

import (
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/godror/godror/dsn"
)

// The parsers' own errors quote the password, so these stand in for them.
var (
	errURL = errors.New("the Oracle URL is not valid; write oracle://user:password@host:1521/service, " +
		"with any of @ : / ? # % in the password percent-encoded")
	errConnectString = errors.New(`the Oracle connect string is not valid; write oracle:user/password@host:1521/service ` +
		`or oracle:user="…" password="…" connectString="…"`)
	errParameter = errors.New("the Oracle URL has an unknown parameter; it takes protocol, " +
		strings.Join(driverParameters, ", ") + " and those of Easy Connect, such as connect_timeout and wallet_location")
)

var driverParameters = []string{"configDir", "libDir", "adminRole", "sysdba"}

func parseURL(text string) (dsn.ConnectionParams, error) {
	scheme, rest, _ := strings.Cut(text, ":")
	if !strings.EqualFold(scheme, "oracle") || rest == "" {
		return dsn.ConnectionParams{}, errURL
	}
	parse := parseConnectString
	if strings.HasPrefix(rest, "//") {
		parse = parseAuthority
	}
	params, err := parse(rest)
	// An OCI pool would keep a closed connection's locks alive. A given zone spares the driver a query.
	params.StandaloneConnection, params.Timezone = dsn.Bool(true), time.UTC
	return params, err
}

func parseConnectString(text string) (dsn.ConnectionParams, error) {
	params, err := dsn.Parse(text)
	if err != nil {
		return dsn.ConnectionParams{}, errConnectString
	}
	return params, nil
}

// parseAuthority reads a URL. godror drops the parameters that it does not know, so those of Easy Connect are
// moved into the connect string, and the rest are refused.
func parseAuthority(text string) (dsn.ConnectionParams, error) {
	u, err := url.Parse("oracle:" + text)
	if err != nil || u.Host == "" || u.Fragment != "" || strings.Contains(u.Path, "@") {
		return dsn.ConnectionParams{}, errURL
	}
	params, err := dsn.Parse(u.String())
	if err != nil {
		return dsn.ConnectionParams{}, errURL
	}
	query := u.Query()
	joiner := "?"
	for _, key := range slices.Sorted(maps.Keys(query)) {
		switch {
		case key == "protocol":
			params.ConnectString = query.Get(key) + "://" + params.ConnectString
		case strings.Contains(key, "_"):
			params.ConnectString += joiner + key + "=" + query.Get(key)
			joiner = "&"
		case !slices.Contains(driverParameters, key):
			return dsn.ConnectionParams{}, errParameter
		}
	}
	return params, nil
}
