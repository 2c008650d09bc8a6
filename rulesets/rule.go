package rulesets

// Rule is an algorithm with its parameters, or a list of cases.
type Rule struct {
	Position Position
	// Algorithm names an algorithm or one of the job's named rules. It is empty for a list of cases.
	Algorithm string
	Params    []Field
	Cases     []Case
}

// Case applies a rule to the rows that meet a SQL condition. The last case of a list is the default, with no When.
type Case struct {
	When string
	Rule Rule
}

// Value is a parameter as the file spells it, so that 007 and 1.10 lose nothing.
type Value struct {
	Position Position
	Form     Form
	Text     string  // of a Scalar
	Items    []Value // of a List
	Fields   []Field // of a Map, in the file's order
}

// Form is the shape of a [Value].
type Form uint8

// The forms of a value.
const (
	Null Form = iota
	Scalar
	List
	Map
)

// Field is an entry of a map.
type Field struct {
	Name  string
	Value Value
}

// Rule reads the value as a rule: a name, a map with algorithm: and parameters, or a list of such maps,
// of which all but the last have when:. The error is [Problems].
func (v Value) Rule() (Rule, error) {
	if v.Form != List {
		c, err := v.ruleCase()
		if err == nil && c.When != "" {
			err = Problems{v.Position.Problemf("when: belongs in a list of cases that ends in a default")}
		}
		return c.Rule, err
	}
	rule := Rule{Position: v.Position}
	for i, item := range v.Items {
		c, err := item.ruleCase()
		if err != nil {
			return rule, err
		}
		if c.When == "" && i < len(v.Items)-1 {
			return rule, Problems{item.Position.Problemf("only the last case may lack when:; the cases after this one would never apply")}
		}
		rule.Cases = append(rule.Cases, c)
	}
	if len(rule.Cases) == 0 || rule.Cases[len(rule.Cases)-1].When != "" {
		return rule, Problems{v.Position.Problemf("a list of cases must end in a default: a rule without when:")}
	}
	return rule, nil
}

func (v Value) ruleCase() (Case, error) {
	c := Case{Rule: Rule{Position: v.Position, Algorithm: v.Text}}
	for _, f := range v.Fields {
		switch f.Name {
		case "algorithm":
			c.Rule.Algorithm = f.Value.Text
		case "when":
			c.When = f.Value.Text
		default:
			c.Rule.Params = append(c.Rule.Params, f)
		}
	}
	if c.Rule.Algorithm == "" {
		return c, Problems{v.Position.Problemf("a rule is an algorithm's name, or a map with algorithm: and its parameters")}
	}
	return c, nil
}
