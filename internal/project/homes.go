package project

import (
	"path"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/repo"
)

// markedHomes returns the folders of a series that other tools' files point to, whatever they are called.
func (p *Project) markedHomes(series string, files []string) (homes []corpus.Home) {
	for _, name := range files {
		for _, home := range p.homesMarkedBy(series, name) {
			// A home at the root would make every numbered file a document.
			isBelow := home.Path != p.Root && repo.Within(p.Root, home.Path) && !strings.HasPrefix(home.Path, "..")
			if isBelow && !corpus.IsForeign(p.Root, name) && p.owns(home.Owner) && !p.isInOtherSeries(home.Path) {
				homes = append(homes, home)
			}
		}
	}
	return homes
}

func (p *Project) homesMarkedBy(series, name string) []corpus.Home {
	switch base := path.Base(name); {
	case series == ADR && base == ".adr-dir":
		text, _ := p.workspace.Library.Text(name) // a scan reports a file that it cannot read
		if folder := strings.TrimSpace(string(text)); folder != "" {
			return []corpus.Home{{Path: path.Join(path.Dir(name), strings.ReplaceAll(folder, `\`, "/")), Owner: path.Dir(name)}}
		}
	case series == ADR && base == ".log4brains.yml":
		return p.log4brainsHomes(name)
	case series == ADR && isFirstADR(base):
		return []corpus.Home{{Path: path.Dir(name), Owner: corpus.OwnerOf(p.Root, path.Dir(name))}}
	case series == RFC && base == "0000-template.md": // as Rust's RFCs are kept, and the many that follow them
		return []corpus.Home{{Path: path.Join(path.Dir(name), "text"), Owner: corpus.OwnerOf(p.Root, path.Dir(name))}}
	}
	return nil
}

// isFirstADR knows the records with which adr-tools and MADR start a folder.
func isFirstADR(base string) bool {
	return strings.HasPrefix(base, "0") && (strings.HasSuffix(base, "-record-architecture-decisions.md") || strings.HasSuffix(base, "-decision-records.md"))
}

func (p *Project) log4brainsHomes(name string) (homes []corpus.Home) {
	type part struct {
		Path   string `yaml:"path"`
		Folder string `yaml:"adrFolder"`
	}
	var settings struct {
		Project struct {
			Folder   string `yaml:"adrFolder"`
			Packages []part `yaml:"packages"`
		} `yaml:"project"`
	}
	text, _ := p.workspace.Library.Text(name)
	_ = yaml.Unmarshal(text, &settings) // it is another tool's to judge, and what was read still counts
	for _, one := range append(settings.Project.Packages, part{Folder: settings.Project.Folder}) {
		if one.Folder != "" {
			homes = append(homes, corpus.Home{Path: path.Join(path.Dir(name), one.Folder), Owner: path.Join(path.Dir(name), one.Path)})
		}
	}
	return homes
}
