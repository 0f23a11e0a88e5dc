// Package mcp serves the engine's requests as the read-only tools of the Model Context Protocol.
package mcp

import (
	"context"
	"encoding/json/v2"
	"errors"
	"io"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/text/inert"
)

// Options says what a server reads.
type Options struct {
	// Dir is an absolute folder, with symbolic links resolved. Nothing outside its repository is read.
	Dir      string
	Backends []attach.Backend
	Version  string
}

const instructions = `Code in this repository may cite design documents in ` + annotation.Tag + ` comments. Call context before you change such code, impact before you change a document, ` +
	`and check with base HEAD when you have finished. No tool writes anything. A path is absolute, or starts at the root that every result names.`

// Serve answers one client until it closes its end.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	identity := &sdk.Implementation{Name: "ref-check", Version: options.Version}
	server := sdk.NewServer(identity, &sdk.ServerOptions{Instructions: instructions})
	addTool(server, options, "check", checkDescription, runCheck)
	addTool(server, options, "context", contextDescription, runContext)
	addTool(server, options, "impact", impactDescription, runImpact)
	addTool(server, options, "search", searchDescription, runSearch)
	addTool(server, options, "validate_refs", validateDescription, runValidate)
	addTool(server, options, "repairs", repairsDescription, runRepairs)
	addTool(server, options, "rename", renameDescription, runRename)
	return server.Run(ctx, &sdk.IOTransport{Reader: io.NopCloser(in), Writer: unclosed{out}})
}

// unclosed is a stream that stays its owner's to close.
type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

// arguments are those of any tool.
type arguments interface {
	// paths are what the call's engine is opened on.
	paths() []string
	offset() int
}

// addTool gives each call an engine of its own, so that it sees the disk as it is now.
func addTool[In arguments, Out comparable](server *sdk.Server, options Options, name, description string, run func(*engine.Engine, In, *pager) (Out, error)) {
	answer := func(ctx context.Context, args In) (result Out, err error) {
		if args.offset() < 0 {
			return result, errors.New("offset must not be negative")
		}
		eng, err := engine.OpenConfined(ctx, engine.Input{Dir: options.Dir, Paths: args.paths(), Backends: options.Backends})
		if err != nil {
			return result, err
		}
		defer eng.Close()
		return run(eng, args, newPager(eng.Workspace.Top, args.offset()))
	}
	hints := &sdk.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)}
	tool := &sdk.Tool{Name: name, Description: description, Annotations: hints}
	sdk.AddTool(server, tool, func(ctx context.Context, _ *sdk.CallToolRequest, args In) (*sdk.CallToolResult, Out, error) {
		result, err := answer(ctx, args)
		if err != nil {
			return nil, result, errors.New(report.Clip(err.Error()))
		}
		// The SDK's own text would sort the keys and escape HTML, which reads worse and is longer.
		var text strings.Builder
		err = inert.WriteJSON(&text, result, json.Deterministic(true))
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text.String()}}}, result, err
	})
}
