package corpus

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/source"
)

// The series that need no configuration.
const (
	LLP = "LLP"
	ADR = "ADR"
	RFC = "RFC"
)

// Document is a file that claims a number.
type Document struct {
	Target annotation.Target
	Path   string
	// Type is the part of the file name before ".md", as in "0042-tokens.spec.md".
	Type string
	// Owner is the folder whose code the document is about, such as a package of a monorepo.
	Owner string

	// digits is how many the number has in the name, and prefixed is set if the series' name comes before it.
	digits   int
	prefixed bool
}

// Name returns the document's number as its repository writes it.
func (d *Document) Name() string { return spell(d.Target, d.digits) }

// NameOf is Name for a target and the file that it leads to, which may be neither numbered nor there.
func NameOf(target annotation.Target, file string) string {
	if document, ok := readName(target.Series, stemOf(file)); ok && document.Target == target {
		return document.Name()
	}
	return target.String()
}

// spell writes a number at a width. LLP has one spelling of its own.
func spell(target annotation.Target, digits int) string {
	if target.Series == LLP {
		return target.String()
	}
	return target.Series + "-" + padded(target.Name, digits)
}

func padded(number string, digits int) string {
	whole, _, _ := strings.Cut(number, ".")
	zeros := len(whole) - len(strings.TrimLeft(whole, "0"))
	return strings.Repeat("0", max(0, digits-len(whole))) + number[min(zeros, max(0, len(whole)-digits)):]
}

// IsDated reports whether the number is a day, as log4brains writes one. Any number of documents may share it.
func (d *Document) IsDated() bool {
	name := d.Target.Name
	return d.Target.Series != LLP && len(name) == len("20060102") && datedName.MatchString(name[:4]+"-"+name[4:6]+"-"+name[6:])
}

// Overlays are the folders that hold links to documents rather than documents.
var Overlays = []string{"current", Foundation}

// Foundation is the overlay whose documents must be Active.
const Foundation = "foundation"

// claimsNoNumbers reports whether a folder below a series' own holds something other than its documents.
func claimsNoNumbers(folder string) bool {
	return folder == "reviews" || folder == "node_modules" || folder == ".git" || slices.Contains(Overlays, folder)
}

var (
	numberedName = regexp.MustCompile(`^(\d+(?:\.\d+)*)(?:[-_ .].*)?$`)
	datedName    = regexp.MustCompile(`^(?:19|20)\d\d-[01]\d-[0-3]\d`)
)

// shortestNumber is how many digits tell a document from a chapter such as "1-intro.md".
const shortestNumber = 3

// IsPage reports whether a file is in a format that documents are written in.
func IsPage(name string) bool { return source.KindOf(name) == source.Markdown || markupOf(name) != nil }

// Claim returns the document that a file is, given its path and the series' folder that it lies below.
func Claim(series, folder, name string) (*Document, bool) {
	if !IsPage(name) {
		return nil, false
	}
	between := strings.Split(path.Dir(strings.TrimPrefix(name, folder+"/")), "/")
	if slices.ContainsFunc(between, claimsNoNumbers) || isIndex(name) && between[0] == "." {
		return nil, false
	}
	document, ok := readName(series, stemOf(name))
	if !ok {
		return nil, false
	}
	document.Path = name
	isShort := document.digits < shortestNumber && !document.prefixed
	switch {
	case isShort && (series == LLP || isIndex(name) || slices.ContainsFunc(between, func(part string) bool { return isDocumentFolder(series, part) })):
		return nil, false
	case isIndex(name) && !isDocumentFolder(series, stemOf(name)):
		return nil, false
	case series != LLP && strings.Trim(document.Target.Name, "09") == "" && strings.HasSuffix(strings.ToLower(stemOf(name)), "template"):
		return nil, false
	}
	return document, true
}

// readName reads the number that starts the name of a file, less its extension, or of a folder.
func readName(series, stem string) (*Document, bool) {
	// A project's name may come first, as in "ODH-ADR-0001". That is not plain enough to count as a prefix.
	if owner, rest, ok := strings.Cut(stem, "-"+series+"-"); ok && series != LLP && strings.Trim(owner, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == "" {
		stem = rest
	}
	prefixed := len(stem) > len(series) && strings.EqualFold(stem[:len(series)], series)
	if prefixed {
		stem = strings.TrimLeft(stem[len(series):], "-_ ")
	}
	if stem == "" || stem[0] < '0' || stem[0] > '9' {
		return nil, false
	}
	match := numberedName.FindStringSubmatch(stem)
	if match == nil || datedName.MatchString(stem) {
		return nil, false
	}
	whole, _, _ := strings.Cut(match[1], ".")
	return &Document{
		Target: annotation.Target{Kind: annotation.Numbered, Series: series, Name: annotation.NormalNumber(match[1])},
		Type:   strings.TrimPrefix(path.Ext(stem[len(match[1]):]), "."),
		digits: len(whole), prefixed: prefixed,
	}, true
}

// isDocumentFolder tells "0050-tokens" from a category such as "01-backend" or "2024".
func isDocumentFolder(series, base string) bool {
	document, ok := readName(series, base)
	if !ok {
		return false
	}
	isYear := document.digits == 4 && strings.HasPrefix(base, "20") && !strings.ContainsFunc(base, func(r rune) bool { return r > '9' && r != 'Q' && r != '_' })
	return document.prefixed || document.digits >= shortestNumber && !isYear
}

// isIndex reports whether a file stands for its folder.
func isIndex(name string) bool {
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	return strings.EqualFold(stem, "readme") || stem == "index" || stem == "_index"
}

// placeOf returns the path that bears a document's number: its own, or its folder's.
func placeOf(name string) string {
	if isIndex(name) {
		return path.Dir(name)
	}
	return name
}

// BaseName returns the last part of the path that bears a document's number.
func BaseName(name string) string { return path.Base(placeOf(name)) }

// Folder returns the one in which the document stands beside others.
func (d *Document) Folder() string { return path.Dir(placeOf(d.Path)) }

func stemOf(name string) string {
	if isIndex(name) {
		return BaseName(name)
	}
	return strings.TrimSuffix(path.Base(name), path.Ext(name))
}

// Slug returns what follows the number in a document's name, which renumbering leaves alone.
func Slug(name string) string {
	const digits = "0123456789"
	name = stemOf(name) + path.Ext(name)
	return strings.TrimLeft(name[max(0, strings.IndexAny(name, digits)):], digits+".")
}
