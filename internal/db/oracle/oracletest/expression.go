package oracletest

import (
	"slices"
)

// scope is the columns that an expression may name. Compiling against it finds unknown names even in an empty table.
type scope struct {
	*execution
	fields []field
	outer  *scope
	// current is the row under evaluation, which a subquery may read.
	current *tuple
	// aggregated and correlated record what compiling has met.
	aggregated, correlated bool
	windows                []*node
}

type field struct{ qualifier, name string }

// tuple is a row on its way through a query.
type tuple struct {
	values []value
	// number is ROWNUM, group the rows that aggregates read, and windowed the values of the scope's windows.
	number   int64
	group    []*tuple
	windowed []value
}

type evaluator func(*tuple) value

func (s *scope) compileAll(nodes []*node) []evaluator {
	compiled := make([]evaluator, len(nodes))
	for i, n := range nodes {
		compiled[i] = s.compile(n)
	}
	return compiled
}

func evaluateAll(evaluators []evaluator, t *tuple) []value {
	values := make([]value, len(evaluators))
	for i, e := range evaluators {
		values[i] = e(t)
	}
	return values
}

func (s *scope) compile(n *node) evaluator {
	switch {
	case n.op == opConstant:
		return func(*tuple) value { return n.constant }
	case n.op == opBind:
		return func(*tuple) value { return s.binds[n.bind] }
	case n.op == opColumn:
		return s.column(n)
	case n.op == "ROWNUM":
		return func(t *tuple) value { return intValue(t.number) }
	case n.query != nil:
		return s.subquery(n)
	case n.window:
		i := len(s.windows)
		s.windows = append(s.windows, n)
		return func(t *tuple) value { return t.windowed[i] }
	case slices.Contains([]string{"COUNT", "MIN", "MAX", "SUM"}, n.op):
		return s.aggregate(n)
	}
	args := s.compileAll(n.args)
	switch n.op {
	case "AND", "OR":
		return logic(args[0], args[1], n.op == "OR")
	case "CASE":
		return func(t *tuple) value {
			for i := 0; i < len(args); i += 2 {
				if args[i](t).isTrue() {
					return args[i+1](t)
				}
			}
			return null
		}
	case "CAST":
		to := newParser(n.name).datatype()
		return func(t *tuple) value { return to.convert(args[0](t), "") }
	}
	f := s.function(n.op, len(args))
	return func(t *tuple) value { return f(evaluateAll(args, t)) }
}

// logic is OR if the decisive truth value is true, and else AND.
func logic(left, right evaluator, decisive bool) evaluator {
	decides := func(v value) bool { return !v.null && v.isTrue() == decisive }
	return func(t *tuple) value {
		a := left(t)
		if decides(a) {
			return a
		}
		if b := right(t); decides(b) || !a.null {
			return b
		}
		return a
	}
}

func (s *scope) column(n *node) evaluator {
	found := -1
	for i, f := range s.fields {
		if f.name == n.name && (n.qualifier == "" || n.qualifier == f.qualifier) {
			if found >= 0 {
				raise(918, "column %s ambiguously defined", n.name)
			}
			found = i
		}
	}
	if found >= 0 {
		return func(t *tuple) value { return t.values[found] }
	}
	if s.outer == nil {
		raise(904, `"%s": invalid identifier`, n.name)
	}
	s.correlated = true
	outer := s.outer.column(n)
	return func(*tuple) value { return outer(s.outer.current) }
}

func (s *scope) subquery(n *node) evaluator {
	plan := s.plan(n.query, s)
	args := s.compileAll(n.args)
	var rows [][]value
	done := false
	return func(t *tuple) value {
		if !done {
			s.current = t
			rows, done = plan.run(), !plan.correlated
		}
		switch {
		case n.op == "EXISTS":
			return truth(len(rows) > 0)
		case n.op == "IN":
			values := evaluateAll(args, t)
			for _, row := range rows {
				values = append(values, row[0])
			}
			return among(values)
		case len(rows) > 1:
			raise(1427, "single-row subquery returns more than one row")
		case len(rows) == 1:
			return rows[0][0]
		}
		return null
	}
}

func (s *scope) aggregate(n *node) evaluator {
	s.aggregated = true
	arg := s.compile(n.args[0])
	return func(t *tuple) value {
		result, count, seen := null, int64(0), map[string]bool{}
		for _, member := range t.group {
			v := arg(member)
			if v.isLOB() {
				raise(932, "inconsistent datatypes: expected - got LOB")
			}
			if v.null || n.distinct && seen[v.String()] {
				continue
			}
			if count++; n.distinct {
				seen[v.String()] = true
			}
			switch {
			case result.null, n.op == "MIN" && compare(v, result) < 0, n.op == "MAX" && compare(v, result) > 0:
				result = v
			case n.op == "SUM":
				result = s.function("+", 2)([]value{result, v})
			}
		}
		if n.op == "COUNT" {
			return intValue(count)
		}
		return result
	}
}

// among tells whether the first value is one of the rest.
func among(values []value) value {
	result := truth(false)
	for _, v := range values[1:] {
		if v.null || values[0].null {
			result = null
		} else if compare(values[0], v) == 0 {
			return truth(true)
		}
	}
	return result
}
