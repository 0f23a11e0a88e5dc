package git

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Branch is a local or remote-tracking branch.
type Branch struct {
	// Name is short, as in "main" and "origin/main".
	Name   string
	Commit ObjectID
	// Current is set for the branch that is checked out, and Default for the one that its remote calls HEAD.
	Remote, Current, Default bool
}

// Branches lists the local branches and then the remote-tracking ones.
func (w *WorkTree) Branches() ([]Branch, error) {
	output, err := w.Output(nil, "for-each-ref", "--format=%(refname)%09%(objectname)%09%(HEAD)%09%(symref:lstrip=2)", "refs/heads", "refs/remotes")
	var branches []Branch
	var defaults []string
	for line := range strings.Lines(string(output)) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		kind, name, _ := strings.Cut(strings.TrimPrefix(fields[0], "refs/"), "/")
		if fields[3] == "" {
			branches = append(branches, Branch{Name: name, Commit: ObjectID(fields[1]), Remote: kind == "remotes", Current: fields[2] == "*"})
		} else {
			defaults = append(defaults, fields[3])
		}
	}
	for i, branch := range branches {
		branches[i].Default = branch.Remote && slices.Contains(defaults, branch.Name)
	}
	return branches, err
}

// Gap is the way in which a clone holds less than its remote does.
type Gap struct {
	Shallow, SingleBranch bool
	remote                string
}

// Gap returns what the clone lacks, or nil if it has the whole history of every branch.
func (w *WorkTree) Gap() (*Gap, error) {
	shallow, err := w.IsShallow()
	if err != nil {
		return nil, err
	}
	records, err := w.Records("config", "-z", "--get-regexp", `^remote\..*\.fetch$`)
	if err != nil && !answeredNo(err) {
		return nil, err
	}
	// Other remotes are often narrowed on purpose, so only origin, or else the first, must be whole.
	gap, whole := &Gap{Shallow: shallow}, map[string]bool{}
	for _, record := range records { // remote.NAME.fetch LF REFSPEC
		key, refspec, _ := strings.Cut(record, "\n")
		remote := strings.TrimSuffix(strings.TrimPrefix(key, "remote."), ".fetch")
		from, _, _ := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
		whole[remote] = whole[remote] || from == "refs/heads/*" || from == "refs/*"
		if gap.remote == "" || remote == "origin" {
			gap.remote = remote
		}
	}
	gap.SingleBranch = gap.remote != "" && !whole[gap.remote]
	if !gap.Shallow && !gap.SingleBranch {
		return nil, nil
	}
	return gap, nil
}

// Error names the gap and the command that closes it.
func (g *Gap) Error() string {
	remote := pasteable(g.remote)
	kind, cure := "single-branch", "git fetch "+remote
	if g.Shallow {
		kind, cure = "shallow", "git fetch --unshallow "+remote
	}
	if g.SingleBranch {
		cure = "git remote set-branches " + remote + " '*' && " + cure
	}
	return fmt.Sprintf("this is a %s clone; run: %s", kind, cure)
}

// ForkPoint returns the merge base of the work tree and a revision typed by a user.
// If the clone is too small to tell, the error says how to complete it.
func (w *WorkTree) ForkPoint(revision string) (ObjectID, error) {
	base, err := w.forkPoint(revision)
	if err != nil && !strings.HasPrefix(revision, "-") {
		if gap, _ := w.Gap(); gap != nil {
			return "", fmt.Errorf("%w: %w", err, gap)
		}
	}
	return base, err
}

func (w *WorkTree) forkPoint(revision string) (ObjectID, error) {
	commit, err := w.Commit(revision)
	if err != nil {
		return "", err
	}
	parents := []ObjectID{"HEAD"}
	// During a merge, the work tree already holds the other side's work.
	if merging, err := w.Commit("MERGE_HEAD"); err == nil {
		parents = append(parents, merging)
	}
	base, err := w.MergeBase(commit, parents...)
	if errors.Is(err, ErrNoMergeBase) {
		err = fmt.Errorf("HEAD has %w with %q", err, revision)
	}
	return base, err
}
