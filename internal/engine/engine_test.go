package engine_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/testkit"
)

func sample(t *testing.T) string {
	return testkit.Repository(t, testkit.Files{
		".gitignore":         "out/\n",
		"llp/0001-design.md": "# Limits\n",
		"a.txt":              annotation.Tag + " LLP 1#limits\n",
	})
}

// findings checks against HEAD, which starts every kind of git process, and returns each finding's file and rule.
func findings(ctx context.Context, input engine.Input) ([]string, error) {
	eng, err := engine.Open(ctx, input)
	if err != nil {
		return nil, err
	}
	defer eng.Close()
	outcome, err := eng.Check(engine.CheckRequest{Base: new("HEAD")})
	if err != nil {
		return nil, err
	}
	var all []string
	for _, found := range outcome.Findings {
		all = append(all, found.File+" "+string(found.Rule))
	}
	return all, nil
}

func TestOverlaysAreReadInPlaceOfTheDiskAndKeptApart(t *testing.T) {
	dir := sample(t)
	cite := func(target string) string { return annotation.Tag + " " + target + "\n" }
	var checks sync.WaitGroup
	for _, c := range []struct {
		unsaved testkit.Files
		want    []string
	}{
		{nil, nil},
		{testkit.Files{"llp/0001-design.md": "# Bounds\n"}, []string{"a.txt missing-anchor"}},
		{testkit.Files{"new/folder/b.txt": cite("LLP 2")}, []string{"new/folder/b.txt missing-document"}},
		{testkit.Files{"b.txt": cite("LLP 2#new"), "llp/0002-new.md": "# New\n"}, nil},
		{testkit.Files{"out/ignored.txt": cite("LLP 2"), "../outside.txt": cite("LLP 2")}, nil},
		{testkit.Files{"b.txt": cite("LLP 2"), ".ref-check.yml": "exclude: [b.txt]\n"}, nil},
	} {
		overlay := repo.Overlay{}
		for name, text := range c.unsaved {
			overlay[filepath.Join(dir, name)] = []byte(text)
		}
		checks.Go(func() {
			got, err := findings(t.Context(), engine.Input{Dir: dir, Overlay: overlay})
			if err != nil || !slices.Equal(got, c.want) {
				t.Errorf("with %q: got %q and error %v, want %q", c.unsaved, got, err, c.want)
			}
		})
	}
	checks.Wait()
	noChildren(t)
}

// canceller ends a request once it has checked a file.
type canceller struct{ cancel func() }

func (canceller) Start(engine.Step) {}
func (c canceller) Update(int, int) { c.cancel() }
func (canceller) Stop()             {}

func TestACancelledRequestGivesNoAnswer(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	got, err := findings(ctx, engine.Input{Dir: sample(t), Meter: canceller{cancel}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %q and error %v", got, err)
	}
	noChildren(t)
}

// noChildren can tell only on Linux.
func noChildren(t *testing.T) {
	lists, _ := filepath.Glob("/proc/self/task/*/children") // the pattern is well formed
	for _, list := range lists {
		if children, _ := os.ReadFile(list); strings.TrimSpace(string(children)) != "" {
			t.Errorf("processes were left behind: %s", children)
		}
	}
}
