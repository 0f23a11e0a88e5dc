package corpus

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/refcheck/ref-check/internal/source"
)

// WithoutCompanions sorts documents, and drops the files that bear another's number because they belong to it:
// annexes, translations and copies in another format.
//
// @ref LLP 0003#shared-numbers [implements]: an annex or a translation claims no number
func WithoutCompanions(documents []*Document) (kept []*Document) {
	slices.SortFunc(documents, func(a, b *Document) int {
		return cmp.Or(CompareNumbers(a.Target.Name, b.Target.Name), cmp.Compare(a.Owner, b.Owner), cmp.Compare(a.Path, b.Path))
	})
	for len(documents) > 0 {
		end := 1
		for end < len(documents) && documents[end].Target == documents[0].Target && documents[end].Owner == documents[0].Owner {
			end++
		}
		kept = append(kept, principals(documents[:end])...)
		documents = documents[end:]
	}
	return kept
}

// principals takes the files of one owner that bear one number.
func principals(files []*Document) []*Document {
	if len(files) == 1 || files[0].IsDated() {
		return files
	}
	best := slices.MinFunc(files, func(a, b *Document) int { return a.remoteness() - b.remoteness() }).remoteness()
	files = slices.DeleteFunc(slices.Clone(files), func(file *Document) bool { return file.remoteness() > best })
	byStem := map[string]*Document{}
	for _, file := range files {
		if other := byStem[file.stemPath()]; other == nil || file.isPlainMarkdown() && !other.isPlainMarkdown() {
			byStem[file.stemPath()] = file
		}
	}
	return slices.DeleteFunc(files, func(file *Document) bool {
		if file.Target.Series == LLP && file.isPlainMarkdown() {
			return false
		}
		stem := file.stemPath()
		for i := len(file.Folder()); i < len(stem); i++ { // a name that adds to another's, or lies in its folder
			if strings.IndexByte("-_. /", stem[i]) >= 0 && byStem[stem[:i]] != nil {
				return true
			}
		}
		return byStem[stem] != file || byStem[file.Folder()] != nil
	})
}

func (d *Document) stemPath() string { return path.Join(d.Folder(), stemOf(d.Path)) }

func (d *Document) isPlainMarkdown() bool {
	return source.KindOf(d.Path) == source.Markdown && !isIndex(d.Path)
}

// remoteness counts the signs in a path that the file is not the one that its number means.
func (d *Document) remoteness() (signs int) {
	if d.Target.Series == LLP && d.isPlainMarkdown() {
		return 0
	}
	stem := strings.ToLower(stemOf(d.Path))
	folders := strings.Split(strings.ToLower(strings.TrimPrefix(d.Folder(), d.Owner+"/")), "/")
	words := strings.FieldsFunc(stem, func(r rune) bool { return !unicode.IsLetter(r) })
	for _, sign := range []bool{
		slices.ContainsFunc(words, namesCompanion) || slices.ContainsFunc(folders, namesCompanion),
		isLanguage(strings.TrimPrefix(path.Ext(stem), ".")) || slices.ContainsFunc(folders, isLanguage),
		d.digits < shortestNumber && !d.prefixed,
	} {
		if sign {
			signs++
		}
	}
	return signs
}

func namesCompanion(word string) bool {
	switch strings.TrimSuffix(word, "s") {
	case "annex", "annexe", "appendix", "appendice", "addendum", "amendment", "supplement", "attachment", "asset",
		"template", "translation", "i18n", "versioned_doc":
		return true
	}
	return false
}

// isLanguage knows the common codes other than English, with or without a region. It leaves out those that are also usual categories.
func isLanguage(code string) bool {
	language, region, _ := strings.Cut(strings.ReplaceAll(code, "_", "-"), "-")
	switch language {
	case "ar", "cn", "de", "es", "fa", "fr", "he", "hi", "ja", "jp", "ko", "kr", "nl", "pl", "pt", "ru", "sv", "th", "tr", "uk", "vi", "zh":
		return len(region) <= len("hans")
	}
	return false
}
