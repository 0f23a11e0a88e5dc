// Package hosttest holds the tests that run ref-check under the real programs that host it.
//
// The scripts in testdata/every run under each Go host in turn. Those for golangci-lint need
// custom-gcl on PATH, built from tools/custom-gcl. Those in testdata/delivery install this
// checkout in the ways that users do; they are slow, and run with -delivery.
package hosttest
