package engine

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/refcheck/ref-check/internal/skills"
	"github.com/refcheck/ref-check/internal/validate"
)

// Validate resolves citations that are given as data. MemoryDir may be empty, for the default.
func (e *Engine) Validate(cited []validate.Citation, memoryDir string) (validate.Verdict, error) {
	if memoryDir != "" && !filepath.IsAbs(memoryDir) {
		memoryDir = filepath.Join(e.input.Dir, memoryDir)
	}
	verdict, err := validate.Validate(e.Workspace, e.Names[0], memoryDir, cited)
	return verdict, cmp.Or(e.cancelled(), err)
}

// VerifySkills lints skill trees. It takes no engine, because the trees decide which repository is meant.
func VerifySkills(ctx context.Context, request skills.Request) (*skills.Verdict, error) {
	verdict, err := skills.Verify(ctx, request)
	return verdict, cmp.Or(ctx.Err(), err)
}
