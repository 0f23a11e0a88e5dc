package validate

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/refcheck/ref-check/internal/repo"
)

// defaultMemoryDir is where Claude Code keeps a repository's memories, which all its worktrees share.
func defaultMemoryDir(repository *repo.Repository) string {
	config := os.Getenv("CLAUDE_CONFIG_DIR")
	if config == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return ""
		}
		config = filepath.Join(home, ".claude")
	}
	top := repository.Top
	if repository.Git != nil {
		top = repository.Git.MainWorkTree()
	}
	return filepath.Join(config, "projects", regexp.MustCompile(`[^A-Za-z0-9]`).ReplaceAllString(top, "-"), "memory")
}

func memory(ctx context.Context, dir, target string) (Validity, Evidence) {
	if dir == "" {
		return NotFound, Evidence{Cause: "there is no home folder; give --memory-dir", Unchecked: true}
	}
	folder, err := repo.Open(ctx, dir, false)
	if err != nil {
		return NotFound, Evidence{Cause: repo.Unreadable(dir, err).Error(), Unchecked: true}
	}
	defer folder.Close()
	name := strings.TrimPrefix(filepath.ToSlash(filepath.Clean(target)), "memory/")
	cause := "there is no such file in " + dir
	for _, candidate := range []string{name, name + ".md"} {
		switch presence, _ := folder.Lookup(candidate); presence {
		case repo.File:
			return Resolved, Evidence{PathExists: new(true), AbsPath: folder.Abs(candidate)}
		case repo.Outside:
			cause = "it leads out of " + dir
		case repo.Missing, repo.Folder:
		}
	}
	return NotFound, Evidence{PathExists: new(false), Cause: cause}
}
