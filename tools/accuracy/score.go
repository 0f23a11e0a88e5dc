package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
)

// score counts the declarations of one language.
type score struct {
	declarations, sameName, noName, otherName, orphaned int
}

func (s *score) add(language *attach.Language, file *source.File, declared []declaration, disagreements *strings.Builder) {
	declared = annotatable(file, declared)
	s.declarations += len(declared)
	for i, binding := range bindAbove(language, file, declared, "") {
		want := declared[i]
		got := string(binding.Attachment)
		switch {
		case binding.Attachment != attach.ToConstruct:
			s.noName++
		case hasName(binding.Construct.Name, want):
			s.sameName++
			continue
		default:
			s.otherName++
			got = binding.Construct.String()
		}
		fmt.Fprintf(disagreements, "%s:%d: %s, for %q in %q\n", file.Path, want.Line, got, want.Name, want.Scope)
	}
	for _, binding := range bindAbove(language, file, declared, "\n") {
		// At the top of a file, a comment that stands apart speaks for the file.
		if binding.Attachment == attach.Orphan || binding.Attachment == attach.ToFile {
			s.orphaned++
		}
	}
}

// annotatable returns, in order, the declarations that a comment on the line above could be meant for.
// It leaves out those that share a line, are in a loop's header, or are in a line that closes a bracket or continues a macro.
func annotatable(file *source.File, declared []declaration) []declaration {
	onLine := map[int][]declaration{}
	for _, d := range declared {
		onLine[d.Line] = append(onLine[d.Line], d)
	}
	var kept []declaration
	number, continued := 0, false
	for line := range bytes.Lines(file.Text) {
		number++
		code := bytes.TrimSpace(line)
		isInside := continued || attach.StartsWithWord(code, []string{"}", ")", "for"})
		if len(onLine[number]) == 1 && !isInside && onLine[number][0].isPlausible() {
			kept = append(kept, onLine[number][0])
		}
		continued = bytes.HasSuffix(code, []byte(`\`))
	}
	return kept
}

// bindAbove puts a comment above each declaration, with the gap on both sides of it, and binds them all.
func bindAbove(language *attach.Language, file *source.File, declared []declaration, gap string) []attach.Binding {
	var text []byte
	var offsets []int
	copied := 0
	for _, d := range declared {
		start, _ := file.OffsetOfLine(d.Line)
		indent := file.Text[start:attach.SkipSpace(file.Text, start)]
		text = append(text, file.Text[copied:start]...)
		text = fmt.Appendf(text, "%s%s%s ", gap, indent, language.LineComments[0])
		offsets = append(offsets, len(text))
		text = append(text, "note\n"+gap...)
		copied = start
	}
	binder := attach.NewBinder(language, &source.File{Path: file.Path, Text: append(text, file.Text[copied:]...)})
	defer binder.Close()
	var bindings []attach.Binding
	for _, offset := range offsets {
		bindings = append(bindings, binder.Bind(offset))
	}
	return bindings
}

// hasName reports whether a dotted name ends in the declaration's, and holds that of the declaration around it.
func hasName(name string, want declaration) bool {
	parts, wanted := partsOf(name), partsOf(want.Name)
	if len(parts) == 0 || len(wanted) == 0 || parts[len(parts)-1] != wanted[len(wanted)-1] {
		return false
	}
	scope := partsOf(want.Scope)
	// A package is no part of a name, and Ctags cannot tell one from a namespace.
	if len(scope) == 0 || want.ScopeKind == "package" || want.ScopeKind == "namespace" {
		return true
	}
	owner := scope[len(scope)-1]
	return slices.Contains(parts, owner) || !isName(owner)
}

// partsOf splits a qualified name, less the signs that parsers spell differently.
func partsOf(name string) []string {
	name = strings.NewReplacer(" ", "", "`", "", "#", "").Replace(name)
	return strings.FieldsFunc(name, func(c rune) bool { return strings.ContainsRune(`.:\`, c) })
}
