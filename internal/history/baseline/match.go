package baseline

import (
	"bytes"
	"cmp"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/parallel"
	"github.com/refcheck/ref-check/internal/project/discover"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// defect is a finding on either side, in terms that the two sides share.
type defect struct {
	*check.Finding
	identity
	paired bool
}

// identity is what must be equal for two findings to be the same one. A pass leaves out what may differ.
type identity struct {
	rule    rule.ID
	subject string
	// file and line are those in the base. Line is 0 for one that has changed.
	file string
	line int
	// written is the first line of the text that the finding is about.
	written string
}

// The passes, from the surest evidence to the weakest. Each old finding excuses one new one, so a copy is new.
func inPlace(id identity) identity    { id.written = ""; return id }
func inSameFile(id identity) identity { id.line = 0; return id }
func reworded(id identity) identity   { id.line, id.written = 0, ""; return id }
func moved(id identity) identity {
	id.line = 0
	if id.written != "" {
		id.file = ""
	}
	return id
}

// introduced returns the findings that the base does not have. It fails only on a bad configuration there.
func (c *comparison) introduced(findings []*check.Finding) ([]*check.Finding, error) {
	now := make([]*defect, len(findings))
	for i, found := range findings {
		file := c.pairOf(found.File)
		now[i] = newDefect(found, file.now)
		now[i].file, now[i].line = file.former, file.oldLine(found.Line)
	}
	now = slices.DeleteFunc(now, c.isOldOrphan)
	checked := map[string]bool{}
	for _, found := range now {
		if c.base.Has(found.file) {
			checked[found.file] = true
		}
	}
	old, err := c.oldDefects(slices.Collect(maps.Keys(checked)))
	if err != nil {
		return findings, err
	}
	old, now = pair(old, now, inPlace)
	old, now = pair(old, now, inSameFile)
	// A line that is where it was, and had no such finding, has no other excuse.
	edited := slices.DeleteFunc(slices.Clone(now), func(is *defect) bool { return is.line != 0 })
	old, edited = pair(old, edited, reworded)
	if len(edited) > 0 {
		elsewhere, err := c.movedDefects(edited, checked)
		if err != nil {
			return findings, err
		}
		pair(append(old, elsewhere...), edited, moved)
	}
	now = slices.DeleteFunc(now, isPaired)
	introduced := make([]*check.Finding, len(now))
	for i, found := range now {
		introduced[i] = found.Finding
	}
	return introduced, nil
}

// isOldOrphan spares the check of a file at the base: whether an annotation is an orphan depends on its file and the settings alone.
func (c *comparison) isOldOrphan(is *defect) bool {
	if is.Rule != rule.Orphaned || is.file != is.File || c.pairOf(is.File).changed {
		return false
	}
	in, wasIn := projectOf(c.working, is.File), projectOf(c.base.Workspace, is.File)
	return wasIn != nil && wasIn.Config.Severity(is.Rule) >= is.Severity && reflect.DeepEqual(in.Grammar, wasIn.Grammar)
}

func newDefect(found *check.Finding, text []byte) *defect {
	id := identity{rule: found.Rule, subject: found.Target + "#" + found.Anchor, file: found.File, line: found.Line}
	id.written = string(bytes.TrimSpace(found.Span.FirstLine(text)))
	switch {
	case found.Target != "":
	case id.written != "":
		id.subject = id.written
	default:
		id.subject = cmp.Or(found.Subject, found.Message)
	}
	return &defect{Finding: found, identity: id}
}

// pair returns the defects of each side that have no equal on the other. One that has become more severe has none.
func pair(old, now []*defect, key func(identity) identity) (oldLeft, nowLeft []*defect) {
	pairUp(old, now, func(d *defect) (identity, bool) { return key(d.identity), true }, func(was, is *defect) bool {
		is.paired = was.Severity >= is.Severity
		was.paired = is.paired
		return is.paired
	})
	return slices.DeleteFunc(old, isPaired), slices.DeleteFunc(now, isPaired)
}

func isPaired(d *defect) bool { return d.paired }

// oldDefects checks some files of the base, and the documents of their projects.
func (c *comparison) oldDefects(names []string) ([]*defect, error) {
	result, err := c.scanBase(names)
	if err != nil {
		return nil, err
	}
	for _, failure := range result.Unreadable {
		c.failed(failure)
	}
	defects := make([]*defect, len(result.Findings))
	for i, found := range result.Findings {
		defects[i] = newDefect(found, c.oldText(found.File))
	}
	return defects, nil
}

// movedDefects checks the other files of the base that have since lost the text of one of these defects.
func (c *comparison) movedDefects(now []*defect, checked map[string]bool) ([]*defect, error) {
	sought := map[string]bool{}
	for _, is := range now {
		if is.written != "" {
			sought[is.written] = true
		}
	}
	if len(sought) == 0 {
		return nil, nil
	}
	names, err := discover.ForScan.Among(c.base.Workspace, ".", c.base.Files)
	if err != nil {
		return nil, err
	}
	lost := c.losses(slices.DeleteFunc(names, func(name string) bool { return checked[name] }), sought)
	old, err := c.oldDefects(slices.Collect(maps.Keys(lost)))
	return slices.DeleteFunc(old, func(was *defect) bool {
		if lost[was.file][was.written] == 0 {
			return true
		}
		lost[was.file][was.written]--
		return false
	}), err
}

// losses holds, for each file of the base that has any, the times that some texts are in it and no longer in the working tree's.
func (c *comparison) losses(names []string, sought map[string]bool) map[string]map[string]int {
	currentNames := map[string]string{}
	for name, former := range c.formerNames {
		currentNames[former] = name
	}
	var mu sync.Mutex
	losses := map[string]map[string]int{}
	note := func(name string, kept []byte) {
		if counts := lost(c.oldText(name), kept, sought); len(counts) > 0 {
			mu.Lock()
			defer mu.Unlock()
			losses[name] = counts
		}
	}
	var unread []string
	var edited []*filePair
	for _, name := range names {
		current := cmp.Or(currentNames[name], name)
		if c.citing[current] == nil {
			unread = append(unread, current)
		} else if file := c.pairOf(current); file.changed && file.now != nil {
			edited = append(edited, file)
		}
	}
	parallel.Visit(edited, func(_ int, file *filePair) { note(file.former, file.now) })
	_ = c.working.ReadEach(unread, func(i int, now *source.File, err error) error { // a request that has ended says so itself
		switch name := c.formerName(unread[i]); {
		case repo.IsAbsent(err):
			note(name, nil)
		case err == nil && !c.base.Holds(name, now):
			note(name, now.Text)
		}
		return nil
	})
	return losses
}

func lost(old, kept []byte, sought map[string]bool) map[string]int {
	counts := map[string]int{}
	for text := range sought {
		if before := bytes.Count(old, []byte(text)); before > 0 {
			if count := before - bytes.Count(kept, []byte(text)); count > 0 {
				counts[text] = count
			}
		}
	}
	return counts
}
