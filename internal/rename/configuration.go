package rename

import (
	"bytes"
	"path"

	"go.yaml.in/yaml/v4"

	"github.com/refcheck/ref-check/internal/config"
	"github.com/refcheck/ref-check/internal/source"
)

// followConfigurations keeps the paths under "series" and "shorthands" leading to what moves.
func (r *Renamer) followConfigurations(all []string) error {
	for _, name := range all {
		if path.Base(name) != config.FileName || len(r.moves) == 0 {
			continue
		}
		file, err := r.workspace.Read(name)
		if err != nil {
			return err
		}
		var paths struct {
			Series     map[string]yaml.Node `yaml:"series"`
			Shorthands map[string]yaml.Node `yaml:"shorthands"`
		}
		if yaml.Unmarshal(file.Text, &paths) != nil { // a fixture; one that is in use fails the scan
			continue
		}
		var edits []source.Edit
		for _, nodes := range []map[string]yaml.Node{paths.Series, paths.Shorthands} {
			for _, node := range nodes {
				edits = append(edits, r.settingEdits(file, &node)...)
			}
		}
		if err := r.change(name, file.Text, edits...); err != nil {
			return err
		}
	}
	return nil
}

func (r *Renamer) settingEdits(file *source.File, node *yaml.Node) (edits []source.Edit) {
	for _, item := range node.Content {
		edits = append(edits, r.settingEdits(file, item)...)
	}
	dir, to := path.Dir(r.moves.after(file.Path)), r.moves.after(path.Join(path.Dir(file.Path), node.Value))
	start, ok := file.OffsetOfLine(node.Line)
	if node.Kind != yaml.ScalarNode || !ok || path.Join(dir, node.Value) == to {
		return edits
	}
	start = min(len(file.Text), start+node.Column-1)
	at := bytes.Index(file.Text[start:file.LineEnd(start)], []byte(node.Value))
	if at < 0 {
		return edits
	}
	span := source.Span{Start: start + at, End: start + at + len(node.Value)}
	return append(edits, source.Edit{Span: span, Text: source.Relative(dir, to)})
}
