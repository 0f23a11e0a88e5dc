package mention

import (
	"path"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/source"
)

// PathTo returns the target by which a path mention would lead to name from the file citer. It is the same target if that still does.
func (m *Mention) PathTo(name, citer string) annotation.Target {
	target, dir := m.Target, path.Dir(citer)
	if target.Name == "" && name == citer || target.Name != "" && m.Style.Leads(dir, decodedPath(target.Name), name) {
		return target
	}
	target.Name = m.Style.Spell(dir, name)
	target.Name = strings.NewReplacer("%", "%25", "(", "%28", ")", "%29", "&", "%26", `\`, "%5C").Replace(target.Name)
	if strings.HasSuffix(m.Target.Name, "/") {
		target.Name += "/"
	}
	return target
}

// NamesSeries reports whether a numbered mention has its series' name before its number, unlike the later items of a list.
func (m *Mention) NamesSeries(file *source.File) bool {
	return !strings.ContainsRune(digits, rune(file.Text[m.Span.Start]))
}

// Respell returns the edits that make a mention cite something else. Words after a number stay, since they may be the sentence's own.
func (m *Mention) Respell(file *edit.File, to edit.Destination) []source.Edit {
	found := m.Annotation
	found.SlugSpan.End = found.SlugSpan.Start
	return file.RespellUntagged(found, to)
}
