package oracle

import (
	"errors"
	"strings"
	"testing"
)

func TestURLForms(t *testing.T) {
	for url, want := range map[string][4]string{
		"oracle://app:p%40ss@db:1521/crm":                          {"app", "p@ss", "db:1521/crm", ""},
		"oracle://app:pw@crm_high?configDir=/etc/tns":              {"app", "pw", "crm_high", "/etc/tns"},
		"oracle://crm_high?configDir=/etc/wallet":                  {"", "", "crm_high", "/etc/wallet"},
		"oracle://app:pw@[::1]:1521/crm":                           {"app", "pw", "[::1]:1521/crm", ""},
		"oracle:app/pw@db/crm":                                     {"app", "pw", "db/crm", ""},
		`oracle:user=app password="a b" connectString="(A=(B=c))"`: {"app", "a b", "(A=(B=c))", ""},
		"oracle://app:pw@db:2484/crm?protocol=tcps&wallet_location=/w&connect_timeout=5": {
			"app", "pw", "tcps://db:2484/crm?connect_timeout=5&wallet_location=/w", "",
		},
	} {
		p, err := parseURL(url)
		got := [4]string{p.Username, p.Password.Secret(), p.ConnectString, p.ConfigDir}
		if err != nil || got != want || !p.IsStandalone() {
			t.Errorf("%s gave %q, %v; want %q", url, got, err, want)
		}
	}
}

func TestBadURLsDoNotQuoteThePassword(t *testing.T) {
	for url, want := range map[string]error{
		"oracle:":                                     errURL,
		"oracle://app:hunter2%zz@db/crm":              errURL,
		"oracle://app:1/hunter2@db/crm":               errURL,
		"oracle://app:1#hunter2@db/crm":               errURL,
		"oracle://app:hunter2@db/crm?sysdba=perhaps":  errURL,
		"oracle://app:hunter2@db/crm?configdir=/x":    errParameter,
		`oracle:password="hunter2 connectString=db/x`: errConnectString,
	} {
		if _, err := Open(url, nil); !errors.Is(err, want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gave %v", url, err)
		}
	}
}
