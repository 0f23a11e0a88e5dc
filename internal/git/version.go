package git

import "fmt"

// The oldest git that has every option used here. The newest of them is --no-optional-locks.
const minimumMajor, minimumMinor = 2, 15

// TooOld returns an error if a command has failed because git is too old. It starts no process.
func (w *WorkTree) TooOld() error {
	if !w.failed.Load() {
		return nil
	}
	return w.versionError()
}

func (w *WorkTree) checkVersion() error {
	cmd := w.command()
	cmd.Args = []string{"git", "version"} // an old git refuses the safeguards, and this reads no repository
	output, _ := cmd.Output()             // without an answer, the failure has another cause
	var major, minor int
	read, _ := fmt.Sscanf(string(output), "git version %d.%d", &major, &minor)
	if read < 2 || major > minimumMajor || major == minimumMajor && minor >= minimumMinor {
		return nil
	}
	return fmt.Errorf("git %d.%d is too old: ref-check needs %d.%d or later", major, minor, minimumMajor, minimumMinor)
}
