package tracker

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/refcheck/ref-check/internal/repo"
)

// metadata is the part of metadata.json that says where the issues are.
type metadata struct {
	Database     string `json:"database,omitzero"`
	Backend      string `json:"backend,omitzero"`
	DoltMode     string `json:"dolt_mode,omitzero"`
	DoltDatabase string `json:"dolt_database,omitzero"`
	Host         string `json:"dolt_server_host,omitzero"`
	Port         int    `json:"dolt_server_port,omitzero"`
	Socket       string `json:"dolt_server_socket,omitzero"`
}

// configuration is the same part of config.yaml, where a key may be nested or dotted.
type configuration struct {
	Dolt struct {
		Mode   string `yaml:"mode"`
		Host   string `yaml:"host"`
		Shared string `yaml:"shared-server"`
	} `yaml:"dolt"`
	Mode       string `yaml:"dolt.mode"`
	Host       string `yaml:"dolt.host"`
	Shared     string `yaml:"dolt.shared-server"`
	SyncBranch string `yaml:"sync-branch"`
}

// settings tell which answers can be trusted. Safety does not rest on them: bd never sees these files.
type settings struct {
	metadata
	configuration configuration
	environment   []byte
}

const (
	dolt     = "dolt"
	embedded = "embedded"
)

func readSettings(files *repo.Repository, dir string) (*settings, error) {
	s := &settings{}
	parseMetadata := func(text []byte) error { return decode(text, &s.metadata) }
	parseConfiguration := func(text []byte) error { return yaml.Unmarshal(text, &s.configuration) }
	for _, file := range []struct { // a later one overrides
		name  string
		parse func([]byte) error
	}{
		{"config.json", parseMetadata},
		{"metadata.json", parseMetadata},
		{"config.yaml", parseConfiguration},
		{"config.local.yaml", parseConfiguration},
		{".env", func(text []byte) error { s.environment = text; return nil }},
	} {
		read, err := files.Read(path.Join(dir, file.name))
		switch {
		case repo.IsAbsent(err):
		case err != nil:
			return nil, err
		case file.parse(read.Text) != nil:
			return nil, fmt.Errorf("%s is not valid, so where the issues are is unknown", read.Path)
		}
	}
	return s, nil
}

func (s *settings) onDolt() bool {
	return s.Backend == dolt || s.Database == dolt || s.DoltMode != ""
}

func (s *settings) onServer() bool {
	c := s.configuration
	mode := cmp.Or(s.DoltMode, c.Mode, c.Dolt.Mode, embedded)
	if !strings.EqualFold(mode, embedded) || !slices.Contains([]string{"", "sqlite", dolt}, s.Backend) {
		return true
	}
	if cmp.Or(s.Host, s.Socket, c.Host, c.Dolt.Host) != "" || s.Port != 0 || isOn(c.Shared) || isOn(c.Dolt.Shared) {
		return true
	}
	return slices.ContainsFunc([]string{"BEADS_DOLT_SERVER_MODE", "BEADS_DOLT_SHARED_SERVER"}, func(name string) bool {
		return isOn(os.Getenv(name)) || bytes.Contains(s.environment, []byte(name))
	})
}

func isOn(value string) bool {
	on, _ := strconv.ParseBool(value) // anything else is off
	return on
}
