// Package analyzer defines an Analyzer that checks the references from Go code to design documents.
//
// # Analyzer refcheck
//
// refcheck: check references from code to design documents
//
// The analyzer finds each @ref annotation in a package's Go files, those
// that build constraints exclude among them, binds it to the declaration or
// statement that it explains, and follows it to a document, section, file,
// commit or issue. It reads .ref-check.yml as the ref-check command does.
//
// By default it reports references that are broken, and annotations that are
// attached to no code. With -min-severity=warning it also reports references
// to retired documents and closed issues, with hint everything, and with
// broken only what is broken. Where exactly one anchor or path is a near miss
// for the one written, it suggests that as a fix.
//
// The verdict depends on files other than Go source, so a driver that caches
// by source alone repeats it after a document has changed. The ref-vet command
// and the golangci-lint plugin never do.
package analyzer
