package rulesets

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// parseYAML returns the body of a text's one document, or nil if it has none. The error is [Problems].
func parseYAML(text string, file Position) (body ast.Node, err error) {
	if err := checkText(text, file); err != nil {
		return nil, err
	}
	// Should the YAML library panic on malformed input, that is still only a mistake in a file.
	defer func() {
		if recover() != nil {
			body, err = nil, Problems{file.Problemf("this is not valid YAML; check its quotes, brackets and indentation")}
		}
	}()
	tokens := slices.DeleteFunc(lexer.Tokenize(text), func(tk *token.Token) bool { return tk.Type == token.CommentType })
	tokens = joinQuotedNames(tokens)
	if err := checkOneDocument(tokens, file); err != nil {
		return nil, err
	}
	if err := checkOutline(tokens, file); err != nil {
		return nil, err
	}
	parsed, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		return nil, Problems{syntaxProblem(err, text, file)}
	}
	for _, doc := range parsed.Docs {
		if doc.Body != nil && doc.Body.Type() != ast.DirectiveType {
			return doc.Body, nil
		}
	}
	return nil, nil
}

func checkOneDocument(tokens token.Tokens, file Position) error {
	var begun, ended bool
	directiveLine, markers := 0, 0
	for _, tk := range tokens {
		marker := tk.Type == token.DocumentHeaderType || tk.Type == token.DocumentEndType
		if marker {
			markers++
		}
		switch {
		case markers > 2 || ended && !marker:
			return Problems{file.atLine(tk.Position.Line).Problemf("a second YAML document starts here; remove the --- above, or give it a file of its own")}
		case marker:
			ended = begun
		case tk.Type == token.DirectiveType:
			directiveLine = tk.Position.Line
		case tk.Position.Line != directiveLine:
			begun = true
		}
	}
	return nil
}

// joinQuotedNames makes one key of "My App"."User", which YAML reads as a string followed by stray text.
// That sequence is never valid YAML, so no valid file changes its meaning.
func joinQuotedNames(tokens token.Tokens) token.Tokens {
	var joined token.Tokens
	for i := 0; i < len(tokens); i++ {
		tk := tokens[i]
		if tk.Type == token.DoubleQuoteType && i+2 < len(tokens) {
			rest, colon := tokens[i+1], tokens[i+2]
			if strings.HasPrefix(rest.Origin, ".") && colon.Type == token.MappingValueType && colon.Position.Line == tk.Position.Line {
				tk.Value = `"` + strings.ReplaceAll(tk.Value, `"`, `""`) + `"` + rest.Value
				tk.Origin += rest.Origin
				i++
			}
		}
		tk.Prev, tk.Next = nil, nil
		joined.Add(tk)
	}
	return joined
}

// noBreakSpace matches one where YAML needs a real space: in the indentation or after a key.
var noBreakSpace = regexp.MustCompile(`(?m)^[ -]*(?:\w+:)?\x{A0}`)

// syntaxProblem never uses the error's own text, which prints the source lines and so perhaps a password.
func syntaxProblem(err error, text string, file Position) Problem {
	cause, remedy := "it cannot be parsed", "check the indentation, and quote text that holds : # , or brackets"
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		cause = syntax.GetMessage()
		if tk := syntax.GetToken(); tk != nil {
			file = file.atLine(tk.Position.Line)
		}
	}
	switch {
	case strings.Contains(cause, "escape"):
		cause, remedy = "a backslash in double quotes starts an escape", "use single quotes"
	case strings.Contains(cause, "tab character") || strings.Contains(cause, "'\t'"):
		cause, remedy = "it has a tab", "indent with spaces"
	case noBreakSpace.MatchString(text):
		before := text[:noBreakSpace.FindStringIndex(text)[0]]
		file = file.atLine(strings.Count(before, "\n") + 1)
		cause, remedy = "it has a no-break space, as text pasted from a document may", "retype the spaces"
	case strings.Contains(cause, "pre-defined"):
		cause, remedy = "more follows a finished value", `check the indentation, and quote SQL as a whole, as in '"Name" = 1'`
	case strings.Contains(cause, "header option"):
		cause = "text follows | or > on the same line"
	case sensitive.MatchString(cause):
		cause = "it cannot be parsed"
	}
	return file.Problemf("this is not valid YAML: %s; %s", cause, remedy)
}

// atLine gives another line of the same file. Text that has no file has no lines either.
func (p Position) atLine(line int) Position {
	if p.File != "" {
		p.Line = line
	}
	return p
}
