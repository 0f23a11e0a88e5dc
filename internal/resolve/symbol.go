package resolve

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/text/suggest"
)

// symbolTable is what one source file declares.
type symbolTable struct {
	*attach.Symbols
	names *suggest.Index
}

// Symbols returns what a file declares, or nil if no backend knows its language.
func (r *Resolver) Symbols(name string) (*attach.Symbols, error) {
	table, err := r.symbolTable(name)
	return table.Symbols, err
}

func (r *Resolver) symbolTable(name string) (symbolTable, error) {
	return r.symbols.Get(name, func() (symbolTable, error) {
		file, err := r.workspace.Read(name)
		if errors.Is(err, repo.ErrBinary) {
			return symbolTable{}, nil
		}
		if err != nil {
			return symbolTable{}, err
		}
		language := attach.LanguageOf(r.backends, file)
		if language == nil {
			return symbolTable{}, nil
		}
		symbols := attach.NewSymbols(language, file)
		var names []string
		for _, construct := range symbols.All {
			if annotation.IsCitable(construct.Name) {
				names = append(names, construct.Name)
			}
		}
		slices.Sort(names)
		return symbolTable{symbols, suggest.NewIndex(slices.Compact(names))}, nil
	})
}

// atSymbol resolves an anchor in a file that exists and is not Markdown.
func (r *Resolver) atSymbol(cited Citation, name string) Resolution {
	table, err := r.symbolTable(name)
	if err != nil {
		return unreadable(err)
	}
	if table.Symbols == nil {
		return unchecked(cited.Target, "the file exists, but only anchors in Markdown and in a language with a backend can be looked up")
	}
	symbol := strings.ReplaceAll(cited.Anchor, "::", ".")
	if found := table.find(symbol, name); found != nil {
		return Resolution{Status: Resolved, Symbol: found}
	}
	// A hyphen or a leading digit shows a label of some other kind, such as a banner's.
	if strings.Contains(symbol, "-") || '0' <= symbol[0] && symbol[0] <= '9' || !table.Lacks(symbol) {
		return unchecked(cited.Target, fmt.Sprintf("the file exists, but its parse cannot tell whether it declares %q", cited.Anchor))
	}
	return notFound(table.missing(cited, symbol))
}

// find allows a symbol to start with its package or module, which the file's path shows and a construct's name leaves out.
func (t symbolTable) find(symbol, file string) *attach.Construct {
	if found := t.Find(symbol); found != nil {
		return found
	}
	places := append(strings.Split(strings.TrimSuffix(file, path.Ext(file)), "/"), "crate")
	for {
		place, rest, qualified := strings.Cut(symbol, ".")
		if !qualified || !slices.Contains(places, place) || t.Find(place) != nil {
			return nil
		}
		if found := t.Find(rest); found != nil && found.Name == rest {
			return found
		}
		symbol = rest
	}
}

// missing never takes a near name for a typo: in code, names one letter apart are often two things.
func (t symbolTable) missing(cited Citation, symbol string) Problem {
	problem := Problem{Rule: rule.MissingAnchor, Message: fmt.Sprintf("%s declares no %q", cited.Target, cited.Anchor), AnchorCount: t.names.Len()}
	meant := ""
	if namesakes := t.Namesakes(symbol); len(namesakes) == 1 {
		meant = namesakes[0].Name
	}
	for _, match := range t.names.Nearest(symbol, nearestAnchors) {
		problem.Anchors = append(problem.Anchors, match.Name)
		if meant == "" && match.Near && !strings.HasPrefix(symbol, match.Name+".") {
			meant = match.Name
		}
	}
	if meant != "" {
		problem.Message += fmt.Sprintf("; did you mean %q?", meant)
		problem.Suggestion = cited.Target.WithAnchor(meant)
	}
	return problem
}
