package git

import (
	"math/bits"
	"slices"
	"strings"
)

// Graph gives the merge base of any two of some commits, without a process for each pair. It is safe for concurrent use.
type Graph struct {
	// commits are the newest first, and none comes before a child.
	commits []ObjectID
	// histories holds, for each tip, a bit for each of the commits that it reaches.
	histories map[ObjectID][]uint64
}

// Graph reads the history of some commits, given by their full names, back to where they all meet.
func (w *WorkTree) Graph(tips []ObjectID) (*Graph, error) {
	var request strings.Builder
	for _, tip := range tips {
		request.WriteString(string(tip) + "\n")
	}
	root, err := w.commonAncestor(tips)
	if err != nil {
		return nil, err
	}
	if root != "" {
		request.WriteString("^" + string(root) + "^@\n")
	}
	output, err := w.Output([]byte(request.String()), "rev-list", "--date-order", "--parents", "--stdin")
	if err != nil {
		return nil, err
	}
	return newGraph(tips, string(output)), nil
}

// commonAncestor returns a commit that all the tips reach, or nothing if there is none.
func (w *WorkTree) commonAncestor(tips []ObjectID) (ObjectID, error) {
	const mostArguments = 400 // Windows limits a command to 32,767 characters
	var found []string
	for some := range slices.Chunk(tips, mostArguments) {
		args := append([]string{"merge-base", "--octopus"}, found...)
		for _, tip := range some {
			args = append(args, string(tip))
		}
		output, err := w.Output(nil, args...)
		if answeredNo(err) {
			return "", nil
		}
		if err != nil {
			return "", err
		}
		found = strings.Fields(string(output))
	}
	return ObjectID(strings.Join(found, "")), nil
}

// newGraph reads lines that each name a commit and then its parents.
func newGraph(tips []ObjectID, listing string) *Graph {
	graph := &Graph{histories: map[ObjectID][]uint64{}}
	indexes := map[ObjectID]int{}
	var parentNames []string
	for line := range strings.Lines(listing) {
		commit, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		indexes[ObjectID(commit)] = len(graph.commits)
		graph.commits, parentNames = append(graph.commits, ObjectID(commit)), append(parentNames, rest)
	}
	parents := make([][]int, len(graph.commits))
	for i, names := range parentNames {
		for name := range strings.FieldsSeq(names) {
			if parent, listed := indexes[ObjectID(name)]; listed {
				parents[i] = append(parents[i], parent)
			}
		}
	}
	for _, tip := range tips {
		graph.histories[tip] = historyOf(indexes[tip], parents)
	}
	return graph
}

func historyOf(tip int, parents [][]int) []uint64 {
	history := make([]uint64, len(parents)/64+1)
	history[tip/64] = 1 << (tip % 64)
	for i := tip; i < len(parents); i++ {
		if history[i/64]&(1<<(i%64)) == 0 {
			continue
		}
		for _, parent := range parents[i] {
			history[parent/64] |= 1 << (parent % 64)
		}
	}
	return history
}

// MergeBase returns the newest of the best common ancestors of two tips, and false if they have none.
func (g *Graph) MergeBase(a, b ObjectID) (ObjectID, bool) {
	other := g.histories[b]
	for i, word := range g.histories[a] {
		if shared := word & other[i]; shared != 0 {
			return g.commits[i*64+bits.TrailingZeros64(shared)], true
		}
	}
	return "", false
}
