package db

import "errors"

// Error is a database's error, rebuilt so that it quotes no row value and no password.
// It does not wrap the driver's error, whose text could.
type Error struct {
	Class Class
	// Code is the server's own, such as SQLSTATE 23505 or ORA-00060.
	Code    string
	Message string
}

func (e *Error) Error() string {
	if e.Code == "" {
		return e.Message
	}
	return e.Message + " (" + e.Code + ")"
}

// Class answers the caller's question: what may be done about an error?
type Class uint8

// The classes.
const (
	// Fatal errors need a person.
	Fatal Class = iota
	// Transient errors, such as a deadlock, leave the connection usable: roll back and try again.
	Transient
	// Lost means that the connection is gone and that the fate of its transaction is unknown, or that a read
	// must start anew.
	Lost
	// BadValue means that a value breaks a type or a constraint.
	BadValue
)

// ClassOf returns the class of the database error in err's chain, or Fatal.
func ClassOf(err error) Class {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Class
	}
	return Fatal
}

// ErrSnapshotGone means that an earlier snapshot cannot be had again.
var ErrSnapshotGone = errors.New("the snapshot is no longer available")
