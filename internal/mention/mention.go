// Package mention finds the places where text names a document without a tag: in comments, in prose and in Markdown links.
package mention

import (
	"bytes"
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/parallel/memo"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// Mention is an untagged citation. It has no relation and no gloss.
type Mention struct {
	check.Reference
	// Style is how a path target is written, and Named the file that it names, whether or not that exists.
	Style edit.PathStyle
	Named string
	// IsAddress is set for the address of a Markdown link, and LinkTexts then holds the text of each link to it.
	IsAddress bool
	LinkTexts []source.Span
	// IsLinkText is set if the mention only repeats, in a link's text, what its address says.
	IsLinkText bool
	// Doubt says why the mention may be about something outside this repository.
	Doubt Doubt

	qualifier qualifier
}

// Doubt is a reason not to take a mention for one of this repository's documents.
type Doubt string

// The doubts.
const (
	Foreign    Doubt = "it may name another repository's document"
	CommonName Doubt = "any project has a file of this name"
)

// Finder serves one run, and is safe for concurrent use.
type Finder struct {
	workspace *project.Workspace
	backends  []attach.Backend
	checker   *check.Checker
	// extensions are those of the paths that are sought in running text.
	extensions []string
	qualifiers qualifiers
	everyLink  bool
	names      memo.Map[*project.Project, []string]
	byBase     memo.Map[*project.Project, map[string]string]
}

var documentExtensions = []string{".md", ".mdx", ".markdown", ".rst", ".adoc", ".asciidoc"}

// NewFinder returns a finder of the mentions of documents.
func NewFinder(workspace *project.Workspace, backends []attach.Backend) *Finder {
	return &Finder{workspace: workspace, backends: backends, checker: check.New(workspace, check.Options{Backends: backends}), extensions: documentExtensions}
}

// Widen makes the finder take in every link, whatever it leads to, and the paths of files like the named ones.
func (f *Finder) Widen(names []string) {
	f.everyLink = true
	for _, name := range names {
		if extension := path.Ext(name); extension != "" && !slices.Contains(f.extensions, extension) {
			f.extensions = append(slices.Clip(f.extensions), extension)
		}
	}
}

// Text is a file and its mentions. It is not safe for concurrent use, and must be closed.
type Text struct {
	*source.File
	*check.OpenFile
	// Mentions are in order and resolved, but not bound. Some may lie in strings, code or samples.
	Mentions []Mention

	finder *Finder
	links  *markdown.Links
	// taken holds, in order, the spans that have been read as something.
	taken                  []source.Span
	comments, commentLines []source.Span
	// echoes are the paths in links' texts that a listing leaves out.
	echoes []Mention
}

// read finds the mentions in a file. It fails on a bad configuration, and with a *repo.ReadError on Markdown that is past a limit.
func (f *Finder) read(file *source.File) (*Text, error) {
	opened, err := f.checker.Open(file)
	if err != nil {
		return nil, err
	}
	t := &Text{File: file, OpenFile: opened, finder: f, links: &markdown.Links{}}
	var heads []source.Span
	for found := range t.Project().Grammar.Each(file) {
		if !found.Tentative && found.Malformed == "" {
			heads = append(heads, found.Head())
		}
	}
	t.take(heads)
	if source.KindOf(file.Path) == source.Markdown && mayHoldLinksOrSamples(file.Text) {
		t.links, err = markdown.FindLinks(file.Text)
		if err != nil {
			return nil, repo.Unreadable(file.Path, err)
		}
	}
	t.readAddresses()
	t.readPaths()
	t.readNumbers()
	t.Mentions = slices.DeleteFunc(t.Mentions, func(m Mention) bool { return t.Suppressed(m.Span.Start) })
	slices.SortFunc(t.Mentions, func(a, b Mention) int { return a.Span.Start - b.Span.Start })
	t.readLinkTexts()
	t.weighOwners()
	return t, nil
}

func mayHoldLinksOrSamples(text []byte) bool {
	return bytes.ContainsAny(text, "[<`~\t") || bytes.Contains(text, []byte("    "))
}

// take keeps later readers out of some spans.
func (t *Text) take(spans []source.Span) {
	all := slices.Concat(t.taken, spans)
	slices.SortFunc(all, func(a, b source.Span) int { return a.Start - b.Start })
	t.taken = t.taken[:0]
	for _, span := range all {
		if last := len(t.taken) - 1; last >= 0 && span.Start <= t.taken[last].End {
			t.taken[last].End = max(t.taken[last].End, span.End)
		} else {
			t.taken = append(t.taken, span)
		}
	}
}

func (t *Text) isTaken(offset int) bool {
	_, taken := source.SpanAt(t.taken, offset)
	return taken
}

// window is how much of a line is read on either side of a mention.
const window = 300

// restOfLine returns the text from offset to the end of its line or of the window.
func (t *Text) restOfLine(offset int) string {
	return string(source.Span{Start: offset, End: offset + window}.FirstLine(t.Text))
}

// startOfLine returns the text from the start of a line, or of the window, to offset.
func (t *Text) startOfLine(offset int) []byte {
	before := t.Text[max(0, offset-window):offset]
	return before[bytes.LastIndexByte(before, '\n')+1:]
}

func (t *Text) dir() string { return path.Dir(t.Path) }

// follow resolves a mention by its number, or at the file that it names.
func (t *Text) follow(m *Mention) {
	m.Place.File = t.Path
	cited := resolve.Citation{Project: t.Project(), Dir: t.dir(), Target: m.Target, Anchor: m.Anchor}
	if m.Target.Kind == annotation.Path {
		// The resolver would go on to look for a near miss, which proves nothing in prose.
		if presence, err := t.finder.workspace.Lookup(m.Named); presence == repo.Missing && err == nil && !t.finder.workspace.NotCheckedOut(m.Named) {
			m.Resolution = resolve.Resolution{Status: resolve.NotFound, Problems: []resolve.Problem{{Rule: rule.MissingFile}}}
			return
		}
		cited.Dir, cited.Target.Name = path.Dir(m.Named), "./"+path.Base(m.Named)
	}
	t.Follow(&m.Reference, cited)
}
