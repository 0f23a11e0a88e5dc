package gohost

import (
	"fmt"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/rule"
)

// The name and help of the one option that the hosts have.
const (
	ThresholdName  = "min-severity"
	ThresholdUsage = "report every finding of at least this `severity`: broken, warning or hint (default: broken references and orphans)"
)

// Threshold is the lowest severity that is reported. Any diagnostic fails a host, and retiring a
// document must not break every team's build, so the zero value lets no warning through but an orphan.
type Threshold rule.Severity

// String returns the severity's name, or "" for the default.
func (t Threshold) String() string {
	if t == 0 {
		return ""
	}
	return rule.Severity(t).String()
}

// Set reads what String returns.
func (t *Threshold) Set(name string) error {
	var severity rule.Severity
	if name != "" && (severity.UnmarshalText([]byte(name)) != nil || severity == rule.Off) {
		return fmt.Errorf("unknown severity %q; use broken, warning or hint", name)
	}
	*t = Threshold(severity)
	return nil
}

// WithinDefault reports whether all that t reports, the default does too.
func (t Threshold) WithinDefault() bool { return t == 0 || t.floor() == rule.Broken }

func (t Threshold) floor() rule.Severity {
	if t == 0 {
		return rule.Warning
	}
	return rule.Severity(t)
}

func (t Threshold) admits(found *check.Finding) bool {
	return found.Severity >= t.floor() && (t != 0 || found.Severity == rule.Broken || found.Rule == rule.Orphaned)
}
