package skills

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/config"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// Request is a run as a command line asks for it. Its paths start at WorkDir, which is absolute.
type Request struct {
	WorkDir   string
	Roots     []string
	TargetDir string
	// BaseCommit is the revision since which bare numbers are reported. With none they are not.
	BaseCommit string
	// Judge, if set, decides mirrors, enumerations and bare numbers.
	Judge *Judge
}

// Verify finds the project that a request means, the same one from any working directory, and lints it.
func Verify(ctx context.Context, request Request) (*Verdict, error) {
	roots := make([]string, len(request.Roots))
	start := request.WorkDir
	for i, given := range request.Roots {
		var err error
		roots[i], err = request.folder(given)
		if err != nil {
			return nil, err
		}
	}
	if len(roots) > 0 {
		start = roots[0]
		if !isTop(start) {
			start = filepath.Dir(start)
		}
	}
	start = aboveHome(start)
	workspace, names, err := project.Open(ctx, start, append([]string{start}, roots...)...)
	if err != nil {
		return nil, err
	}
	defer workspace.Close()
	in, err := workspace.ProjectAt(names[0])
	if err != nil {
		return nil, err
	}
	l := newLinter(workspace.Repository, in)
	l.Request, l.roots = request, names[1:]
	if request.TargetDir != "" {
		l.targetIn, l.targetDir, err = request.openTarget(l.repository)
		if err != nil {
			return nil, err
		}
		if l.targetIn != l.repository {
			defer l.targetIn.Close()
		}
	}
	return l.lint()
}

// folder returns the real path of a root that the user named.
func (r Request) folder(given string) (string, error) {
	dir := source.PathFrom(r.WorkDir, given)
	if _, err := os.Stat(filepath.Join(dir, skillFile)); repo.IsAbsent(err) || given == "" {
		return "", fmt.Errorf("target root missing: %s", cmp.Or(given, `""`))
	}
	dir, err := filepath.EvalSymlinks(dir)
	return dir, repo.Unreadable(given, err)
}

// aboveHome returns the folder that holds the skills folder which dir is or is inside, or else dir.
// Outside git, nothing else says where paths should start.
func aboveHome(dir string) string {
	const deepest = 3 // skills/name/references
	for at, depth := dir, 0; depth < deepest && !isTop(at); at, depth = filepath.Dir(at), depth+1 {
		for _, home := range slices.Backward(Homes) {
			if above, ok := strings.CutSuffix(at, filepath.FromSlash("/"+home)); ok && above != "" {
				return above
			}
		}
	}
	return dir
}

// isTop reports whether dir is surely the top of a project, which may itself be called "skills".
func isTop(dir string) bool {
	return slices.ContainsFunc(append([]string{".git", config.FileName}, Homes...), func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, filepath.FromSlash(name)))
		return err == nil
	})
}

// openTarget names the files of a target outside the repository from the target's own folder.
func (r Request) openTarget(repository *repo.Repository) (*repo.Repository, string, error) {
	dir, err := r.folder(r.TargetDir)
	if err != nil {
		return nil, "", err
	}
	if name, inside := repository.Name(dir); inside {
		return repository, name, nil
	}
	outside, err := repo.Open(repository.Context(), filepath.Dir(dir), false)
	return outside, filepath.Base(dir), err
}
