package rulesets

import (
	"strings"

	"github.com/goccy/go-yaml/token"
)

const (
	megabyte = 1 << 20

	maxYAMLBytes   = 8 * megabyte  // a job file and its ruleset files together; holds 100,000 commented columns
	maxScriptBytes = 32 * megabyte // a job's script files together

	// maxExpandedBytes bounds what aliases stand for. Each value counts as its text and valueBytes.
	maxExpandedBytes = 32 * megabyte
	valueBytes       = 32

	maxDepth = 32
	// maxMarks bounds the lexer, which spends hundreds of bytes on each punctuation mark.
	maxMarks = 1_000_000
	// maxRescans bounds the characters at each of which the lexer reads ahead again.
	maxRescans = 100
	// The parser's time is quadratic in the keys of one map and in the values left empty,
	// and it copies the keys above a value into that value.
	maxKeys        = 10_000
	maxKeyPairs    = 2 * maxKeys * maxKeys // as many as four of the largest maps have
	maxEmptyValues = 1_000
	maxPathBytes   = 1024
)

// checkText refuses, in linear time, what the lexer would be slow on.
func checkText(text string, file Position) error {
	marks := 0
	for _, mark := range "[]{},:-?&*!|>'\"#%@`\n" {
		marks += strings.Count(text, string(mark))
	}
	if marks > maxMarks {
		return Problems{file.Problemf("the file has more than %d lines and punctuation marks; split it into ruleset files", maxMarks)}
	}
	number, run := 0, strings.Repeat("<", maxRescans+1)
	for line := range strings.Lines(text) {
		number++
		if strings.Count(line, "\t") > maxRescans || strings.Contains(line, run) {
			return Problems{file.atLine(number).Problemf("the line has more than %d tabs, or as many < in a row; put such text in a file of its own", maxRescans)}
		}
	}
	return nil
}

// level is a map or list that is open at some token.
type level struct {
	column    int // where its entries start; zero inside brackets
	list      bool
	keys      int
	pathBytes int // of the keys down to and including its current one
}

// outline follows the nesting of a token stream without parsing it.
type outline struct {
	levels   []level // the first stands for the document
	brackets int
	empty    int
	keyPairs int
}

// checkOutline refuses, in linear time, what the parser would be slow on.
func checkOutline(tokens token.Tokens, file Position) error {
	o := outline{levels: []level{{}}}
	for i, tk := range tokens {
		o.read(tokens, i)
		at, top := file.atLine(tk.Position.Line), o.levels[len(o.levels)-1]
		switch {
		case tk.Type == token.MappingKeyType:
			return Problems{at.Problemf("keys that start with ? are not supported; write name: value")}
		case len(o.levels)-1 > maxDepth:
			return Problems{at.Problemf("maps and lists are nested more than %d deep; name inner rules under rules:", maxDepth)}
		case top.keys > maxKeys:
			return Problems{at.Problemf("a map has more than %d keys; spread tables over several rulesets", maxKeys)}
		case o.keyPairs > maxKeyPairs:
			return Problems{at.Problemf("the file has too many maps with thousands of keys; split it into ruleset files")}
		case top.pathBytes > maxPathBytes:
			return Problems{at.Problemf("the keys that lead here are over %d bytes long together; check for a missing quote", maxPathBytes)}
		case o.empty > maxEmptyValues:
			return Problems{at.Problemf("more than %d keys or items have no value; give them values or remove them", maxEmptyValues)}
		}
	}
	return nil
}

func (o *outline) read(tokens token.Tokens, i int) {
	tk, next := tokens[i], tokens[min(i+1, len(tokens)-1)]
	switch tk.Type {
	case token.SequenceStartType, token.MappingStartType:
		o.brackets++
		o.push(level{list: tk.Type == token.SequenceStartType})
	case token.SequenceEndType, token.MappingEndType:
		if o.brackets > 0 {
			o.brackets--
			o.levels = o.levels[:len(o.levels)-1]
		}
	case token.CollectEntryType:
		// In {a, b} both are keys with no value.
		before := tokens[max(i-2, 0)].Type
		if !o.levels[len(o.levels)-1].list && (before == token.CollectEntryType || before == token.MappingStartType) {
			o.empty++
		}
	case token.SequenceEntryType:
		o.enter(tk.Position.Column, true)
		if next.Position.Column <= tk.Position.Column {
			o.empty++
		}
	case token.MappingValueType:
		key := tokens[max(i-1, 0)]
		if o.brackets == 0 {
			o.enter(key.Position.Column, false)
		}
		top := len(o.levels) - 1
		o.keyPairs += o.levels[top].keys
		o.levels[top].keys++
		o.levels[top].pathBytes = o.levels[top-1].pathBytes + len(key.Value)
		dedented := o.brackets == 0 && next.Position.Column <= key.Position.Column && next.Type != token.SequenceEntryType
		if dedented || next.Type == token.CollectEntryType || next.Type == token.MappingEndType {
			o.empty++
		}
	}
}

// enter closes the levels that an entry at this column ends, and opens one if the entry is the first of its own.
func (o *outline) enter(column int, list bool) {
	for len(o.levels) > 1 && o.brackets == 0 {
		top := o.levels[len(o.levels)-1]
		if top.column == column && top.list == list {
			return
		}
		if top.column < column || top.column == column && list {
			break
		}
		o.levels = o.levels[:len(o.levels)-1]
	}
	o.push(level{column: column, list: list})
}

func (o *outline) push(l level) {
	l.pathBytes = o.levels[len(o.levels)-1].pathBytes
	o.levels = append(o.levels, l)
}
