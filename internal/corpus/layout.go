package corpus

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/refcheck/ref-check/internal/repo"
)

// Layout says, from a path alone, whether a file is a document of a series. So it holds for any commit.
type Layout struct {
	Name string
	// Homes are the folders in which every numbered name counts. They need not exist.
	Homes []Home
	// Configured is set if a configuration names the homes.
	Configured bool
	// Root is the folder below which usual names count too, wherever Admits agrees. Admits is nil if only the homes count.
	Root   string
	Admits func(*Document) bool
}

// Home is a folder of documents, and the folder whose code they are about.
type Home struct{ Path, Owner string }

// Claim returns the document that a file would be.
func (l *Layout) Claim(name string) (*Document, bool) {
	if !MayClaim(l.Name, name) {
		return nil, false
	}
	for _, home := range l.Homes {
		if !repo.Within(home.Path, name) {
			continue
		}
		if document, ok := Claim(l.Name, home.Path, name); ok && (l.Admits == nil || !IsForeign(home.Path, name)) {
			document.Owner = home.Owner
			return document, true
		}
	}
	if l.Admits == nil || !repo.Within(l.Root, name) {
		return nil, false
	}
	document, ok := claimByConvention(l.Name, l.Root, name)
	if !ok || !l.Admits(document) {
		return nil, false
	}
	return document, true
}

// MayClaim is false of a file that no layout makes a document of the series.
func MayClaim(series, name string) bool {
	if !IsPage(name) {
		return false
	}
	_, numbered := readName(series, stemOf(name))
	return numbered
}

// claimByConvention accepts a number in a folder with a usual name, and anywhere if the series' name comes first.
func claimByConvention(series, root, name string) (*Document, bool) {
	if IsForeign(root, name) {
		return nil, false
	}
	folder, usual := path.Dir(placeOf(name)), false
	for dir := folder; !usual && dir != root && dir != "."; dir = path.Dir(dir) {
		if seriesOfFolder(path.Base(dir)) == series {
			folder, usual = dir, true
		}
	}
	document, ok := Claim(series, folder, name)
	// Notes on an internet standard, as in "docs/rfc-9110-support.md", are not that standard.
	if !ok || !usual && (!document.prefixed || MayBeInternetRFC(series, document.Target.Name)) {
		return nil, false
	}
	document.Owner = OwnerOf(root, folder)
	return document, true
}

// MayBeInternetRFC reports whether a number is in the range of the internet standards that code still cites.
func MayBeInternetRFC(series, number string) bool {
	const lowest, highest = 700, 99999 // UDP is RFC 768
	value, err := strconv.Atoi(number)
	return series == RFC && err == nil && lowest <= value && value <= highest
}

// seriesOfFolder returns the series that a folder's name stands for, or "".
func seriesOfFolder(base string) string {
	// A site generator may order its folders by number, as in "09-decisions".
	name := strings.TrimLeft(strings.ToLower(base), "0123456789._- ")
	name = strings.Join(strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' || r == ' ' }), "")
	for _, kind := range [...]string{"architectural", "architecture", "arch", "design", "technical"} {
		name = strings.TrimPrefix(name, kind)
	}
	switch name {
	case "adr", "adrs", "madr", "decisions", "decisionrecord", "decisionrecords", "decisionsrecords", "decisionlog":
		return ADR
	case "rfc", "rfcs":
		return RFC
	}
	return ""
}

// OwnerOf returns the folder that a folder of documents below root belongs to: "services/pay" for "services/pay/docs/adr".
func OwnerOf(root, folder string) string {
	owner := root
	for part := range strings.SplitSeq(strings.TrimPrefix(folder+"/", root+"/"), "/") {
		switch strings.ToLower(strings.TrimLeft(part, "._")) {
		case "doc", "docs", "documentation", "design", "architecture", "github", "versioned_docs", "i18n":
			return owner
		}
		if seriesOfFolder(part) != "" {
			return owner
		}
		owner = path.Join(owner, part)
	}
	return owner
}

// IsForeign reports whether a file below root lies in a folder of other people's code or of test data.
func IsForeign(root, name string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(strings.TrimPrefix(name, root+"/")), "/"), IsForeignFolder)
}

// IsForeignFolder is IsForeign for one folder's name.
func IsForeignFolder(base string) bool {
	switch base {
	case "vendor", "node_modules", "testdata", "third_party", "third-party", "fixtures", "__fixtures__", ".venv":
		return true
	}
	return false
}
