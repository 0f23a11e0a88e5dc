package check

import (
	"github.com/refcheck/ref-check/internal/annotation/suppress"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// readMarkers finds the file's suppression markers and reports those that are wrong.
func (f *fileCheck) readMarkers() *suppress.Markers {
	comments := f.sourceComment
	if source.KindOf(f.file.Path) == source.Markdown {
		comments = f.markdownComments()
	}
	markers := suppress.Find(f.file, comments)
	for _, unpaired := range markers.Unpaired {
		f.add(f.project, f.result, &Finding{Rule: rule.UnpairedSuppression, Place: source.PlaceOf(f.file, unpaired.Span), Message: unpaired.Message})
	}
	if allow := f.project.Config.Suppressions.Allow; allow != nil && !allow.Cover(f.file.Path) {
		for _, marker := range markers.All {
			f.add(f.project, f.result, &Finding{Rule: rule.ForbiddenSuppression, Place: source.PlaceOf(f.file, marker), Message: "this file is not listed under suppressions.allow"})
		}
	}
	return markers
}

// sampleIndent is the indent from which a Markdown line shows a sample rather than makes a statement.
const sampleIndent = 4

func (f *fileCheck) markdownComments() suppress.Comments {
	comments := suppress.InMarkdown(f.file, f.page().CommentAt)
	return func(offset int) (int, bool) {
		start, ok := comments(offset)
		return start, ok && comment.Indent(f.file.Text[f.file.LineStart(start):offset]) < sampleIndent
	}
}

// sourceComment asks the parse. Where that has no answer, punctuation decides.
func (f *fileCheck) sourceComment(offset int) (int, bool) {
	if region := f.binder.RegionAt(offset); region.Kind != attach.InCode {
		return region.Span.Start, region.IsComment()
	}
	if f.punctuation == nil {
		f.punctuation = suppress.ByPunctuation(f.file)
	}
	return f.punctuation(offset)
}
