// Package rebinding says what became of the code under an annotation between two versions of a file.
package rebinding

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/source"
)

// Version is one text of a file, scanned and parsed only if something asks. It must be closed, and is not safe for concurrent use.
type Version struct {
	*source.File
	*attach.Binder
	// Project is nil if its configuration is bad. The version then has no annotations.
	Project  *project.Project
	language *attach.Language

	// annotations are in order, and byWords holds them by the words of their first lines.
	annotations []annotation.Annotation
	byWords     map[string][]annotation.Annotation
	// outline is in order, and byName holds its constructs by their names.
	outline []attach.Construct
	byName  map[string][]*attach.Construct
}

// NewVersion makes a source.File of its own, since one must not be shared between goroutines.
func NewVersion(in *project.Project, backends []attach.Backend, name string, text []byte) *Version {
	file := &source.File{Path: name, Text: text}
	return newVersion(in, attach.LanguageOf(backends, file), file)
}

func newVersion(in *project.Project, language *attach.Language, file *source.File) *Version {
	return &Version{File: file, Binder: attach.NewBinder(language, file), Project: in, language: language}
}

// HasLanguage is false of a file in which nothing can be bound.
func (v *Version) HasLanguage() bool { return v.language != nil }

func (v *Version) scan() {
	if v.byWords != nil || v.Project == nil {
		return
	}
	v.annotations, v.byWords = v.Project.Grammar.Scan(v.File), map[string][]annotation.Annotation{}
	for _, found := range v.annotations {
		words := v.firstWords(found)
		v.byWords[words] = append(v.byWords[words], found)
	}
}

// worded returns the annotations whose first lines have some words.
func (v *Version) worded(words string) []annotation.Annotation {
	v.scan()
	return v.byWords[words]
}

// annotationsIn returns the annotations that start in a span.
func (v *Version) annotationsIn(span source.Span) []annotation.Annotation {
	v.scan()
	return v.annotations[indexFrom(v.annotations, span.Start):indexFrom(v.annotations, span.End)]
}

func indexFrom(annotations []annotation.Annotation, offset int) int {
	i, _ := slices.BinarySearchFunc(annotations, offset, func(found annotation.Annotation, offset int) int { return found.Span.Start - offset })
	return i
}

// firstWords identifies an annotation. The rest of a gloss is no guide: when the code below it changes, it runs on into the next comment.
func (v *Version) firstWords(found annotation.Annotation) string {
	return wordsOf(found.Span.FirstLine(v.Text))
}

// wordsOf leaves out blanks and punctuation, to change which is not to reword.
func wordsOf(text []byte) string {
	var words strings.Builder
	words.Grow(len(text) + 1)
	for word := range bytes.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		words.Write(word)
		words.WriteByte(' ')
	}
	return words.String()
}

// constructs lists the named constructs in order, without what is local to a function.
func (v *Version) constructs() []attach.Construct {
	if v.byName == nil {
		v.outline, v.byName = v.Outline(), map[string][]*attach.Construct{}
		for i := range v.outline {
			construct := &v.outline[i]
			v.byName[construct.Name] = append(v.byName[construct.Name], construct)
		}
	}
	return v.outline
}

func (v *Version) named(name string) []*attach.Construct {
	v.constructs()
	return v.byName[name]
}

func (v *Version) declares(name string) bool { return len(v.named(name)) > 0 }

// hasNameOf reports whether something is declared with the name of another version's construct.
// The text alone mostly shows that nothing is, which spares a parse of the whole file.
func (v *Version) hasNameOf(other *attach.Construct, in *Version) bool {
	last := []byte(other.Name[strings.LastIndexByte(other.Name, '.')+1:])
	if holdsWord(in.textOf(other.Span), last) && !holdsWord(v.Text, last) {
		return false
	}
	return v.declares(other.Name)
}

func holdsWord(text, word []byte) bool {
	for from := 0; len(word) > 0; {
		i := bytes.Index(text[from:], word)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || !attach.IsWordByte(text[start-1])) && (end == len(text) || !attach.IsWordByte(text[end])) {
			return true
		}
		from = start + 1
	}
	return false
}

// counterpart returns the construct that has the name of one from another version, or nil. Of several, as of
// a type and its methods' blocks, it is the one with most of the same lines, and then the first from offset on.
func (v *Version) counterpart(other *attach.Construct, lines body, offset int) (found *attach.Construct) {
	namesakes := v.named(other.Name)
	if len(namesakes) == 1 {
		return namesakes[0]
	}
	best := -1.0
	for _, construct := range namesakes {
		share := lines.shareIn(linesOf(v.textOf(construct.Span)))
		if share > best || share == best && found.Span.Start < offset {
			found, best = construct, share
		}
	}
	return found
}

// locate finds a construct again after edits of comments, or returns nil.
func (v *Version) locate(before *attach.Construct) *attach.Construct {
	namesakes := v.named(before.Name)
	if len(namesakes) == 0 {
		return nil
	}
	distance := func(c *attach.Construct) int { return max(c.Line-before.Line, before.Line-c.Line) }
	return slices.MinFunc(namesakes, func(a, b *attach.Construct) int { return distance(a) - distance(b) })
}

func (v *Version) textOf(span source.Span) []byte { return v.Text[span.Start:span.End] }
