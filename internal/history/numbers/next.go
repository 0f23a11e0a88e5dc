package numbers

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/project"
)

// Next returns the number above the highest that is claimed anywhere. A gap is never reused: old references may still mean it.
// With no series named, LLP is meant or, if that has no documents, the only one that has.
func (c *Clone) Next(in *project.Project, dir, series string) (string, error) {
	known := slices.DeleteFunc(slices.Sorted(slices.Values(in.SeriesNames())), func(name string) bool { return !in.HasSeries(name) })
	if series != "" && !slices.Contains(known, series) {
		return "", fmt.Errorf("there is no series %s; this project has %s", series, strings.Join(known, ", "))
	}
	names := []string{series}
	if series == "" {
		names = append([]string{project.LLP}, known...)
	}
	var found []string
	for _, name := range names {
		survey, err := c.Survey(in, name)
		if err != nil {
			return "", err
		}
		taken := survey.Numbers(dir)
		if len(taken) == 0 && name == series && slices.ContainsFunc(in.Series(name).Documents, (*corpus.Document).IsDated) {
			return "", fmt.Errorf("the %s documents here are named by date, so a new one takes no number", name)
		}
		if name == names[0] && (len(taken) > 0 || series != "") {
			return in.Series(name).Padded(above(taken), dir), nil
		}
		if len(taken) > 0 {
			found = append(found, in.Series(name).Padded(above(taken), dir))
		}
	}
	if len(found) != 1 {
		return "", fmt.Errorf("no one series has documents here; run this in the project's folder, or name one of %s", strings.Join(known, ", "))
	}
	return found[0], nil
}

// above takes numbers in order. They may have any length.
func above(taken []string) string {
	highest := new(big.Int)
	if len(taken) > 0 {
		whole, _, _ := strings.Cut(taken[len(taken)-1], ".")
		highest.SetString(whole, 10)
	}
	return annotation.NormalNumber(highest.Add(highest, big.NewInt(1)).String())
}
