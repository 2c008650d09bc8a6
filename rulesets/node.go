package rulesets

import (
	"regexp"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"
)

// node is a YAML value with its aliases and merge keys resolved. Aliases share their anchor's children.
type node struct {
	key      string   // under which it stands, if in a map
	at       Position // of that key, or else of the value
	textLine int      // where a scalar's text starts
	form     Form
	text     string
	children []node
	// bytes and depth measure the value as if every alias were written out.
	bytes, depth int
}

func (n node) value() Value {
	v := Value{Position: n.at, Form: n.form, Text: n.text}
	for _, child := range n.children {
		if n.form == List {
			v.Items = append(v.Items, child.value())
		} else {
			v.Fields = append(v.Fields, Field{Name: child.key, Value: child.value()})
		}
	}
	return v
}

// resolver turns one file's syntax tree into nodes.
type resolver struct {
	*loader
	file    Position
	anchors map[string]node
	// broken is set when a value could not be made, so that reading on would only report its absence.
	broken bool
}

// parse reads YAML text. It reports false if the problems found leave nothing worth reading.
func (l *loader) parse(text string, file Position) (node, bool) {
	body, err := parseYAML(text, file)
	if err != nil {
		l.add(err)
		return node{}, false
	}
	if body == nil {
		return node{at: file}, true
	}
	r := resolver{loader: l, file: file, anchors: map[string]node{}}
	root := r.resolve(body)
	l.expandedBytes += root.bytes
	return root, !r.broken
}

func (r *resolver) resolve(source ast.Node) node {
	n := node{at: r.position(source), form: Scalar, bytes: valueBytes}
	n.textLine = n.at.Line
	switch source := source.(type) {
	case *ast.NullNode:
		n.form = Null
	case *ast.LiteralNode:
		n.text = source.Value.Value
		n.textLine++
	case *ast.AnchorNode:
		n = r.resolve(source.Value)
		r.anchors[source.Name.GetToken().Value] = n
		return n
	case *ast.AliasNode:
		anchored, ok := r.anchors[source.Value.GetToken().Value]
		if !ok {
			r.refuse(n.at, "this alias has no anchor above it; define it first with &name, or quote text that starts with *")
		}
		anchored.at = n.at
		return anchored
	case *ast.TagNode:
		r.refuse(n.at, "YAML tags are not supported; remove the tag, or quote text that starts with !")
	case *ast.SequenceNode:
		n.form = List
		for _, item := range source.Values {
			r.adopt(&n, r.resolve(item))
		}
	case *ast.MappingNode:
		r.resolveMap(&n, source.Values)
	case *ast.MappingValueNode:
		r.resolveMap(&n, []*ast.MappingValueNode{source})
	default:
		n.text = r.scalarText(source)
	}
	n.bytes += len(n.text)
	return n
}

func (r *resolver) resolveMap(n *node, entries []*ast.MappingValueNode) {
	n.form = Map
	lines := map[string]int{}
	var merged []node
	for _, entry := range entries {
		child := r.resolve(entry.Value)
		child.key, child.at = r.keyText(entry.Key), r.position(entry.Key)
		first, repeated := lines[child.key]
		switch {
		case entry.Key.Type() == ast.MergeKeyType && child.form == List:
			merged = append(merged, child.children...)
		case entry.Key.Type() == ast.MergeKeyType:
			merged = append(merged, child)
		case repeated:
			r.failf(child.at, "%s is repeated (first on line %d); keep one", quote(child.key), first)
		default:
			lines[child.key] = child.at.Line
			r.adopt(n, child)
		}
	}
	for _, source := range merged {
		if source.form != Map {
			r.refuse(source.at, "<< merges maps only; give it an alias of a map, or a list of those")
		}
		// Overridden keys cost time too, so a merge is charged in full.
		r.expandedBytes += len(source.children) * valueBytes
		if r.checkSize(*n); r.broken {
			return
		}
		for _, child := range source.children {
			if _, overridden := lines[child.key]; !overridden {
				lines[child.key] = child.at.Line
				r.adopt(n, child)
			}
		}
	}
}

// keyText takes a key as spelled, so that a column may be called null or 007.
func (r *resolver) keyText(key ast.Node) string {
	switch key.(type) {
	case *ast.AliasNode, *ast.AnchorNode, *ast.TagNode, *ast.LiteralNode:
		n := r.resolve(key)
		if n.form != Scalar {
			r.refuse(n.at, "a key must be a name; quote it if it starts with * or &")
		}
		return n.text
	}
	return r.scalarText(key)
}

var innerTab = regexp.MustCompile(`\S *\t[ \t]*\S`)

// scalarText refuses a tab between unquoted words, which the YAML library would drop, joining the two.
func (r *resolver) scalarText(source ast.Node) string {
	tk := source.GetToken()
	if tk.Indicator != token.QuotedScalarIndicator && innerTab.MatchString(tk.Origin) {
		r.failf(r.position(source), "unquoted text has a tab inside; use a space, or put the text in quotes")
	}
	return tk.Value
}

func (r *resolver) adopt(parent *node, child node) {
	if r.broken {
		return
	}
	parent.children = append(parent.children, child)
	parent.bytes += child.bytes + len(child.key)
	parent.depth = max(parent.depth, child.depth+1)
	r.checkSize(*parent)
}

func (r *resolver) checkSize(n node) {
	switch {
	case r.broken:
	case r.expandedBytes+n.bytes > maxExpandedBytes:
		r.refuse(n.at, "with its aliases written out the job is over the limit of 32 MB; name shared rules under rules: instead")
	case n.depth > maxDepth:
		r.refuse(n.at, "with its aliases written out this value is nested too deep; name inner rules under rules:")
	}
}

func (r *resolver) refuse(at Position, message string) {
	r.failf(at, "%s", message)
	r.broken = true
}

func (r *resolver) position(source ast.Node) Position {
	return r.file.atLine(source.GetToken().Position.Line)
}
