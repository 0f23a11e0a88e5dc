package mask

import (
	"bytes"
	"strings"
)

// conditional is an "#if" whose "#endif" has not come yet.
type conditional struct {
	// directives are the lines that start its branches.
	directives [][]byte
	// alternatives is the code of all its branches but the first.
	alternatives [][]byte
	// depth is the number of brackets that were open at the "#if".
	depth int
	// broken is set when a branch is not a run of whole declarations, and listed when it is one of list items.
	broken, listed bool
	guard          bool
}

type conditionals struct {
	open  []conditional
	depth int
	// last is the last byte of code.
	last      byte
	inComment bool
	sawIf     bool
}

// Conditionals hides each "#if" of C or C# that starts or ends in the middle of a declaration,
// with the code of all its branches but the first. The grammars read only those that do not.
func Conditionals(text []byte) {
	if !bytes.Contains(text, []byte("#")) {
		return
	}
	c := conditionals{last: ';'}
	for len(text) > 0 {
		line := text[:logicalLineLength(text)]
		text = text[len(line):]
		switch code := c.codeOf(line); {
		case len(code) == 0:
		case code[0] == '#':
			c.directive(code)
		default:
			c.code(code)
		}
	}
	for _, unclosed := range c.open {
		blank(unclosed.directives...)
	}
}

func logicalLineLength(text []byte) int {
	length := 0
	for line := range bytes.Lines(text) {
		length += len(line)
		if !bytes.HasSuffix(line, []byte("\\\n")) {
			break
		}
	}
	return length
}

// codeOf returns a line up to its first comment, or from the end of one that is open.
func (c *conditionals) codeOf(line []byte) []byte {
	if c.inComment {
		_, rest, closed := bytes.Cut(line, []byte("*/"))
		if !closed {
			return nil
		}
		line, c.inComment = rest, false
	}
	for i, quoted := 0, false; i+1 < len(line); i++ {
		switch sign := line[i]; {
		case sign == '\\':
			i++
		case sign == '"':
			quoted = !quoted
		case sign == '/' && !quoted && (line[i+1] == '/' || line[i+1] == '*'):
			c.inComment = line[i+1] == '*' && !bytes.Contains(line[i+2:], []byte("*/"))
			return bytes.TrimSpace(line[:i])
		}
	}
	return bytes.TrimSpace(line)
}

func (c *conditionals) code(code []byte) {
	c.last = code[len(code)-1]
	c.depth += bytes.Count(code, []byte("{")) - bytes.Count(code, []byte("}"))
	if len(c.open) == 0 {
		return
	}
	inner := &c.open[len(c.open)-1]
	inner.broken = inner.broken || c.depth < inner.depth
	if len(inner.directives) > 1 {
		inner.alternatives = append(inner.alternatives, code)
	}
}

func (c *conditionals) directive(line []byte) {
	name := bytes.TrimLeft(line[1:], " \t")
	ends := bytes.HasPrefix(name, []byte("endif"))
	switch {
	case bytes.HasPrefix(name, []byte("if")):
		guard := !c.sawIf && bytes.HasPrefix(name, []byte("ifndef"))
		c.open = append(c.open, conditional{directives: [][]byte{line}, depth: c.depth, guard: guard})
		c.sawIf = true
		c.border()
	case !ends && !bytes.HasPrefix(name, []byte("el")):
	case len(c.open) == 0:
		blank(line)
	default:
		inner := c.border()
		inner.directives = append(inner.directives, line)
		if !ends {
			c.depth = inner.depth
			return
		}
		c.open = c.open[:len(c.open)-1]
		if !inner.guard && (inner.broken || inner.listed) {
			blank(inner.directives...)
		}
		if !inner.guard && inner.broken {
			blank(inner.alternatives...)
		}
	}
}

// border judges the place where a branch of the innermost conditional starts or ends.
func (c *conditionals) border() *conditional {
	inner := &c.open[len(c.open)-1]
	inner.listed = inner.listed || c.last == ','
	inner.broken = inner.broken || c.depth != inner.depth || strings.IndexByte(";{},:", c.last) < 0
	return inner
}
