package testkit

import (
	"flag"
	"testing"
)

// Seeded is the TestMain of a package with property tests. Their runs repeat, unless -rapid.seed says otherwise.
func Seeded(m *testing.M, checks string) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": checks, "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}
