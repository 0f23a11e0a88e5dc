package rule

import (
	"fmt"
	"slices"
)

// Severity orders findings from ignorable to fatal.
type Severity int

// The severities.
const (
	Off Severity = iota
	Hint
	Warning
	Broken
)

var severityNames = []string{"off", "hint", "warning", "broken"}

func (s Severity) String() string { return severityNames[s] }

// MarshalText returns the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name.
func (s *Severity) UnmarshalText(name []byte) error {
	index := slices.Index(severityNames, string(name))
	if index < 0 {
		return fmt.Errorf("unknown severity %q; use broken, warning, hint or off", name)
	}
	*s = Severity(index)
	return nil
}
