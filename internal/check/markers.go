package check

import (
	"bytes"
	"sync"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/comment"
	"github.com/refcheck/ref-check/internal/finding"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/suppress"
)

// readMarkers finds the file's suppression markers and reports those that are wrong.
func (f *fileCheck) readMarkers() *suppress.Markers {
	comments := f.sourceComment
	if source.KindOf(f.file.Path) == source.Markdown {
		comments = f.markdownComments()
	}
	markers := suppress.Find(f.file, comments)
	for _, unpaired := range markers.Unpaired {
		f.add(f.project, f.result, finding.UnpairedSuppression, finding.PlaceOf(f.file, unpaired.Span), unpaired.Message)
	}
	if allow := f.project.Config.Suppressions.Allow; allow != nil && !allow.Cover(f.file.Path) {
		for _, marker := range markers.All {
			f.add(f.project, f.result, finding.ForbiddenSuppression, finding.PlaceOf(f.file, marker), "this file is not listed under suppressions.allow")
		}
	}
	return markers
}

// sampleIndent is the indent from which a Markdown line shows a sample rather than makes a statement.
const sampleIndent = 4

func (f *fileCheck) markdownComments() suppress.Comments {
	fences := sync.OnceValue(func() []source.Span { return markdown.IntendedFences(f.file.Text) })
	return func(offset int) (int, bool) {
		if span, ok := f.page().CommentAt(offset); ok {
			return span.Start, comment.Indent(f.file.Text[f.file.LineStart(span.Start):offset]) < sampleIndent
		}
		// Around a sample with fences of its own, the end marker is outside for its author and inside for the parser.
		start := f.file.LineStart(offset)
		if !bytes.HasPrefix(f.file.Text[start:], []byte("<!-- "+suppress.EndMarker)) {
			return 0, false
		}
		_, fenced := source.SpanAt(fences(), offset)
		return start, !fenced
	}
}

// sourceComment asks the parse. Where that has no answer, punctuation decides.
func (f *fileCheck) sourceComment(offset int) (int, bool) {
	if region, _ := f.parse().RegionAt(offset); region.Kind != attach.InCode {
		return region.Span.Start, region.IsComment()
	}
	if f.punctuation == nil {
		f.punctuation = suppress.ByPunctuation(f.file)
	}
	return f.punctuation(offset)
}
