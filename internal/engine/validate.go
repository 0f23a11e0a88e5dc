package engine

import (
	"cmp"
	"context"

	"github.com/refcheck/ref-check/internal/cite/validate"
	"github.com/refcheck/ref-check/internal/skills"
	"github.com/refcheck/ref-check/internal/source"
)

// Validate resolves references that are given as data. MemoryDir may be empty, for the default.
func (e *Engine) Validate(queries []validate.Query, memoryDir string) (validate.Verdict, error) {
	if memoryDir != "" {
		memoryDir = source.PathFrom(e.input.Dir, memoryDir)
	}
	verdict, err := validate.Validate(e.Workspace, e.Names[0], memoryDir, queries)
	return verdict, cmp.Or(e.cancelled(), err)
}

// VerifySkills lints skill trees. It takes no engine, because the trees decide which repository is meant.
func VerifySkills(ctx context.Context, request skills.Request) (*skills.Verdict, error) {
	verdict, err := skills.Verify(ctx, request)
	return verdict, cmp.Or(ctx.Err(), err)
}
