package piece

import (
	"bytes"
	"slices"
)

// C serves C++ too. Macros make errors common, and the parser recovers better with more code in sight.
var C = &Dialect{signs: `"'#`, needsBlankLine: true, grain: Grain, pass: (*Skimmer).passC}

// conditional closes a branch of "#if".
const conditional = '#'

// unbalanced marks a branch that opens or closes more brackets than its own.
const unbalanced = -1

// maxRawDelimiter is the longest that C++ allows between a raw string's quote and its parenthesis.
const maxRawDelimiter = 16

func (s *Skimmer) passC(offset int) int {
	switch sign, prefix := s.text[offset], s.wordBefore(offset); {
	case sign == '#':
		return s.passDirective(offset)
	case sign == '"' && isOneOf(prefix, "R", "LR", "uR", "UR", "u8R"):
		delimiter, _, found := bytes.Cut(s.text[offset+1:min(len(s.text), offset+2+maxRawDelimiter)], []byte("("))
		if !found {
			return unknown
		}
		return s.passTo(offset, ")"+string(delimiter)+`"`)
	case sign == '/', sign == '\'' && len(prefix) > 0 && !isOneOf(prefix, "L", "u", "U", "u8"): // as in 1'000
		return offset + 1
	}
	return s.passQuoted(offset, false)
}

func (s *Skimmer) passDirective(offset int) int {
	end := s.directiveEnd(offset)
	if end == unknown {
		return unknown
	}
	name := bytes.TrimLeft(s.text[offset+1:end], " \t")
	switch {
	case bytes.HasPrefix(name, []byte("if")) && s.ignored > 0:
		s.ignored++
	case bytes.HasPrefix(name, []byte("if")):
		if len(s.branches) == maxNesting {
			return unknown
		}
		s.branches = append(s.branches, len(s.open))
		return s.push(conditional, offset, end)
	case bytes.HasPrefix(name, []byte("endif")) && s.ignored > 0:
		s.ignored--
	case s.ignored > 0:
	case bytes.HasPrefix(name, []byte("el")), bytes.HasPrefix(name, []byte("endif")):
		return s.endBranch(offset, end, name[1] == 'l')
	case bytes.HasPrefix(name, []byte("define")) && len(s.open) == 1 && s.open[0].closer == conditional:
		// An include guard is known by this line, so it stays outside the body.
		if guard := &s.open[0]; s.codeBefore(offset) <= guard.start && !guard.guards {
			guard.start, guard.guards = end, true
		}
	}
	return end
}

// endBranch handles "#endif", or "#else" and its kin if another branch follows.
func (s *Skimmer) endBranch(offset, end int, another bool) int {
	if len(s.branches) == 0 {
		return unknown
	}
	innermost := len(s.branches) - 1
	if s.branches[innermost] != len(s.open)-1 {
		s.unbalance(innermost)
	}
	balanced := s.branches[innermost] != unbalanced && s.pop(conditional, offset, true)
	if balanced && another {
		return s.push(conditional, offset, end)
	}
	s.branches = s.branches[:innermost]
	if another {
		s.ignored = 1 // they would open or close the same brackets again
	}
	return end
}

// unbalance stops treating a branch as a pair of brackets.
func (s *Skimmer) unbalance(branch int) {
	if at := s.branches[branch]; at != unbalanced {
		s.open = slices.Delete(s.open, at, at+1)
		s.branches[branch] = unbalanced
	}
}

// leaveBranches is called before a closing bracket, which may belong to code outside the current branch.
func (s *Skimmer) leaveBranches() {
	for len(s.open) > 0 && s.open[len(s.open)-1].closer == conditional {
		s.unbalance(slices.Index(s.branches, len(s.open)-1))
	}
}

// directiveEnd returns the end of a directive's last line.
func (s *Skimmer) directiveEnd(offset int) int {
	for offset != unknown && offset < len(s.text) {
		switch c := s.text[offset]; {
		case c == '\n' || c == '\r':
			return offset
		case c == '\\':
			offset = s.passEscape(offset)
		case c == '"' || c == '\'':
			offset = max(offset+1, s.passQuoted(offset, false))
		case c == '/' && s.commentEnd(offset) != offset:
			offset = s.commentEnd(offset)
		default:
			offset++
		}
	}
	return offset
}
