package rulesets

import (
	"fmt"
	"strings"
)

// Position is a place in a file.
type Position struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Dir is the absolute folder of File, which paths in the file are relative to.
	Dir string `json:"dir,omitempty"`
}

// String gives file:line.
func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Problemf makes a problem at this position.
func (p Position) Problemf(format string, args ...any) Problem {
	return Problem{Position: p, Message: fmt.Sprintf(format, args...)}
}

// Problem is one finding: where it is, its cause and its remedy.
type Problem struct {
	Position Position `json:"position,omitzero"`
	Message  string   `json:"message"`
}

// String gives file:line: message.
func (p Problem) String() string {
	if p.Position.File == "" {
		return p.Message
	}
	return p.Position.String() + ": " + p.Message
}

// Problems is an error that lists every finding. Whatever returns it has changed no data.
type Problems []Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}
