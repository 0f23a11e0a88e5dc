//go:build unix

package skills

import (
	"context"
	"os/exec"
	"syscall"
)

// shellCommand returns a command that is stopped together with everything that it started.
func shellCommand(ctx context.Context, line string) *exec.Cmd {
	process := exec.CommandContext(ctx, "sh", "-c", line)
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	process.Cancel = func() error { return syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
	return process
}
