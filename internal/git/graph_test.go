package git_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/testkit"
)

func TestGraphAgreesWithGit(t *testing.T) {
	dir, random := testkit.Repository(t, nil), rand.New(rand.NewPCG(1, 2))
	commit := func(message string, parents ...git.ObjectID) git.ObjectID {
		args := []string{"commit-tree", "-m", message, "HEAD^{tree}"}
		for _, parent := range slices.Compact(parents) {
			args = append(args, "-p", string(parent))
		}
		return git.ObjectID(testkit.Git(t, dir, args...))
	}
	commits := []git.ObjectID{commit("root")}
	recent := func() git.ObjectID { return commits[max(0, len(commits)-1-random.IntN(12))] }
	for i := range 100 {
		parents := []git.ObjectID{recent()}
		if i%2 == 0 {
			parents = append(parents, recent())
		}
		commits = append(commits, commit(fmt.Sprint(i), parents...))
	}
	workTree, unrelated := open(t, dir), commit("unrelated")
	for _, tips := range [][]git.ObjectID{commits[94:], {commits[0], commits[3], commits[100]}, append(slices.Clone(commits[96:]), commits[9], unrelated)} {
		graph, err := workTree.Graph(tips)
		if err != nil {
			t.Fatal(err)
		}
		for i, a := range tips {
			for _, b := range tips[:i] {
				got, related := graph.MergeBase(a, b)
				if related != (a != unrelated) {
					t.Fatalf("%s and %s: related is %v", a, b, related)
				}
				if !related {
					continue
				}
				if best := testkit.Git(t, dir, "merge-base", "--all", string(a), string(b)); !slices.Contains(strings.Fields(best), string(got)) {
					t.Errorf("%s and %s meet at %s, want one of %s", a, b, got, best)
				}
			}
		}
	}
}
