package skills

import (
	"context"
	"os/exec"
	"syscall"
)

// shellCommand hands the line over as it is, since cmd does not read quotes as other programs do.
func shellCommand(ctx context.Context, line string) *exec.Cmd {
	process := exec.CommandContext(ctx, "cmd")
	process.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /S /C "` + line + `"`}
	return process
}
