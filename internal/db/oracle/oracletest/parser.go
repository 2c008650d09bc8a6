package oracletest

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	wordToken
	quotedToken
	stringToken
	numberToken
	bindToken
	symbolToken
)

// token is a word in upper case, a name or a string without its quotes, or anything else as written.
type token struct {
	kind       tokenKind
	text       string
	start, end int
}

var tokenPattern = regexp.MustCompile(`(?s)\s+|--[^\n]*|/\*.*?\*/|[nN]?'(?:[^']|'')*'|"[^"]+"|:\w+|\d*\.?\d+(?:[eE][-+]?\d+)?|` +
	`[\pL][\pL\d_$#]*|<>|!=|<=|>=|\|\||.`)

// reserved holds the words of Oracle that cannot be names without quotes.
var reserved = strings.Fields(`ACCESS ADD ALL ALTER AND ANY AS ASC AUDIT BETWEEN BY CHECK CLUSTER COLUMN COMMENT COMPRESS
CONNECT CREATE CURRENT DEFAULT DELETE DESC DISTINCT DROP ELSE EXCLUSIVE EXISTS FILE FOR FROM GRANT GROUP HAVING IDENTIFIED
IMMEDIATE IN INCREMENT INDEX INITIAL INSERT INTERSECT INTO IS LEVEL LIKE LOCK MINUS MODE MODIFY NOT NOWAIT NULL OF OFFLINE ON
ONLINE OPTION OR ORDER PCTFREE PRIOR PUBLIC RENAME RESOURCE REVOKE ROW ROWS SELECT SESSION SET SHARE SIZE START SYNONYM
TABLE THEN TO TRIGGER UID UNION UNIQUE UPDATE VALIDATE VALUES VIEW WHERE WITH`)

type parser struct {
	source string
	tokens []token
	at     int
	// binds counts the placeholders so far.
	binds int
}

// lexed holds the tokens of each text seen. Statements repeat, and the race detector makes the pattern very slow.
var lexed sync.Map

func newParser(source string) *parser {
	if tokens, seen := lexed.Load(source); seen {
		return &parser{source: source, tokens: tokens.([]token)}
	}
	p := &parser{source: source}
	for _, span := range tokenPattern.FindAllStringIndex(source, -1) {
		s := source[span[0]:span[1]]
		t := token{kind: symbolToken, text: s, start: span[0], end: span[1]}
		switch last := s[len(s)-1]; {
		case strings.TrimSpace(s) == "" || strings.HasPrefix(s, "--") || strings.HasPrefix(s, "/*"):
			continue
		case len(s) > 1 && last == '\'':
			t.kind, t.text = stringToken, strings.ReplaceAll(s[strings.IndexByte(s, '\'')+1:len(s)-1], "''", "'")
		case len(s) > 1 && last == '"':
			t.kind, t.text = quotedToken, s[1:len(s)-1]
		case len(s) > 1 && s[0] == ':':
			t.kind = bindToken
		case s[0] >= '0' && s[0] <= '9' || len(s) > 1 && s[0] == '.':
			t.kind = numberToken
		case strings.ToUpper(s) != strings.ToLower(s):
			t.kind, t.text = wordToken, strings.ToUpper(s)
		}
		p.tokens = append(p.tokens, t)
	}
	lexed.Store(source, p.tokens)
	return p
}

func (p *parser) peek() token {
	if p.at >= len(p.tokens) {
		return token{start: len(p.source)}
	}
	return p.tokens[p.at]
}

func (p *parser) next() token {
	t := p.peek()
	if t.kind == endToken {
		p.fail()
	}
	p.at++
	return t
}

// sees tells whether the words or symbols, set off by spaces, come next.
func (p *parser) sees(phrase string) bool {
	at := p.at
	for word := range strings.SplitSeq(phrase, " ") {
		if at >= len(p.tokens) || p.tokens[at].text != word || p.tokens[at].kind != wordToken && p.tokens[at].kind != symbolToken {
			return false
		}
		at++
	}
	return true
}

func (p *parser) accept(phrase string) bool {
	if !p.sees(phrase) {
		return false
	}
	p.at += strings.Count(phrase, " ") + 1
	return true
}

// choice accepts the first of the phrases that comes next, and returns it or nothing.
func (p *parser) choice(phrases ...string) string {
	if i := slices.IndexFunc(phrases, p.accept); i >= 0 {
		return phrases[i]
	}
	return ""
}

func (p *parser) expect(phrase string) {
	if !p.accept(phrase) {
		p.fail()
	}
}

func (p *parser) finish() {
	if p.peek().kind != endToken {
		p.fail()
	}
}

func (p *parser) fail() {
	rest := p.source[p.peek().start:]
	unknown("the SQL from %q", rest[:min(len(rest), 60)])
}

func (p *parser) seesName() bool {
	t := p.peek()
	return t.kind == quotedToken || t.kind == wordToken && !slices.Contains(reserved, t.text)
}

func (p *parser) name() string {
	if !p.seesName() {
		p.fail()
	}
	return p.next().text
}

type objectName struct{ owner, name string }

func (p *parser) objectName() objectName {
	name := p.name()
	if p.accept(".") {
		return objectName{name, p.name()}
	}
	return objectName{User, name}
}

// commas parses items that commas set apart.
func commas[T any](p *parser, item func() T) []T {
	items := []T{item()}
	for p.accept(",") {
		items = append(items, item())
	}
	return items
}

// list is commas in parentheses.
func list[T any](p *parser, item func() T) []T {
	p.expect("(")
	items := commas(p, item)
	p.expect(")")
	return items
}

// spelled parses an expression and returns it as the dictionary would, with its columns quoted.
func (p *parser) spelled(t *table) (*node, string) {
	start := p.at
	n := p.expression()
	var b strings.Builder
	end := p.tokens[start].start
	for _, token := range p.tokens[start:p.at] {
		b.WriteString(p.source[end:token.start])
		if end = token.end; token.kind == wordToken && t.find(token.text) >= 0 {
			b.WriteString(`"` + token.text + `"`)
		} else {
			b.WriteString(p.source[token.start:end])
		}
	}
	return n, b.String()
}
