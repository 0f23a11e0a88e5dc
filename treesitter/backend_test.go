//go:build cgo

package treesitter

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
)

func fileOf(path, text string) *source.File { return &source.File{Path: path, Text: []byte(text)} }

func TestBackendKnowsAFileByNameOrShebang(t *testing.T) {
	for _, test := range []struct{ path, text, want string }{
		{"a.MJS", "", "JavaScript"},
		{"a.d.cts", "", "TypeScript"},
		{"a.h", "", "C++"},
		{"a.rb", "#!/bin/sh\n", "Ruby"},
		{"bin/run", "#!/bin/bash -e\n", "shell"},
		{"bin/run", "#!/usr/bin/env -S LANG=C python3.12 -u\r\n", "Python"},
		{"run.cgi", "#! /usr/local/bin/node", "JavaScript"},
		{"bin/run", "#!/usr/bin/perl\n", ""},
		{"bin/run", "#!", ""},
		{"notes.md", "#!/bin/sh\n", ""},
		{"main.go", "", ""},
	} {
		got := ""
		if language := Backend(fileOf(test.path, test.text)); language != nil {
			got = language.Name
		}
		if got != test.want {
			t.Errorf("%s %q: got %q, want %q", test.path, test.text, got, test.want)
		}
	}
}

func TestEveryLanguageHasAGrammar(t *testing.T) {
	for language := source.NoLanguage + 1; language <= source.Shell; language++ {
		if !slices.ContainsFunc(languages, func(known entry) bool { return known.language == language }) {
			t.Errorf("language %d has no grammar", language)
		}
	}
}

func TestOutlineLeavesOutImportsAndLocals(t *testing.T) {
	for _, test := range []struct {
		path, text string
		want       []string
	}{
		{"a.js", `const fs = require('fs')
export class Store {
  rows = []
  add(row) {
    const local = 1
  }
}
const run = () => { let local }
describe('store', () => {
  const local = 1
  it('adds', () => {})
})`, []string{
			"type Store 2-7", "field Store.rows 3-3", "method Store.add 4-6", "function run 8-8", "test store 9-12", "test store.adds 11-11",
		}},
		{"a.py", "@cache\ndef load():\n    local = 1\n    # not part of it\n\nLIMIT = 2\n", []string{"function load 1-3", "variable LIMIT 6-6"}},
		{"a.rs", "#[derive(Debug)]\nstruct A;\nimpl A {\n  fn new() {\n    let local = 1;\n  }\n}\n", []string{"type A 1-2", "type A 3-7", "method A.new 4-6"}},
	} {
		file := fileOf(test.path, test.text)
		var got []string
		for _, construct := range attach.Outline(Backend(file), file) {
			got = append(got, fmt.Sprintf("%v %d-%d", &construct, construct.Line, construct.EndLine))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.path, got, test.want)
		}
	}
}

func TestAnOrphanNamesAConstructManyPiecesBelow(t *testing.T) {
	calls := strings.Repeat("  run();\n", 1000)
	file := fileOf("a.js", "function outer() {\n"+calls+"// @ref x\n\n"+calls+"  let meant;\n}\nlet beyond;\n")
	orphan := bindAll(file, 64, annotationsIn(file))[0]
	if got, want := fmt.Sprint(orphan.Cause, " ", orphan.Intended, " ", orphan.Construct.EndLine), "blank-line variable outer.meant 2005"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
