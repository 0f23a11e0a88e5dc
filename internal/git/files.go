package git

import (
	"errors"
	"slices"
	"strings"
)

// Files lists the tracked and the unignored files under dir, which is relative to the work tree's top.
// A nested repository is one entry. The result must not be changed.
func (w *WorkTree) Files(dir string) ([]string, error) {
	output, warning, err := w.run(nil, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", Literal(dir))
	if err == nil && strings.Contains(warning, "could not open directory") { // git goes on without it
		err = &Error{Message: firstLine(warning)}
	}
	files := records(output)
	slices.Sort(files)
	// During a merge, a file in conflict is listed once for each side.
	files = slices.Clip(slices.Compact(files))
	w.mu.Lock()
	defer w.mu.Unlock()
	w.listings[dir] = files
	if failure, ok := errors.AsType[*Error](err); ok && failure.ExitCode != 0 && dir == "." {
		w.refusal = err
	}
	return files, err
}

// Withheld lists what git tracks without necessarily having it on disk.
type Withheld struct {
	// Sparse holds the files left out of a sparse checkout, sorted.
	Sparse     []string
	Submodules []string
}

// Withheld reads the index.
func (w *WorkTree) Withheld() (Withheld, error) {
	entries, err := w.Records("ls-files", "-z", "-t", "--stage")
	var withheld Withheld
	for _, entry := range entries { // TAG SP MODE SP OBJECT SP STAGE TAB PATH
		details, path, _ := strings.Cut(entry, "\t")
		if strings.Contains(details, " 160000 ") {
			withheld.Submodules = append(withheld.Submodules, path)
		} else if strings.HasPrefix(details, "S ") {
			withheld.Sparse = append(withheld.Sparse, path)
		}
	}
	return withheld, err
}
