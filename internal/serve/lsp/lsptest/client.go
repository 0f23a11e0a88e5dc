// Package lsptest is a client of any language server, for tests and benchmarks.
package lsptest

import (
	"context"
	"io"
	"maps"
	"slices"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/refcheck/ref-check/internal/serve/lsp"
)

// Client sends messages as a protocol.Server, and keeps what the server has published and shown.
type Client struct {
	protocol.Server

	mu    sync.Mutex
	state State
	// changed is closed, and replaced, at each change of state.
	changed chan struct{}
}

// State is what an editor would be showing.
type State struct {
	// Diagnostics holds only the files that have some.
	Diagnostics map[uri.URI][]protocol.Diagnostic
	Messages    []string
}

// Connect starts to read a server's output. It sends nothing.
func Connect(ctx context.Context, fromServer io.Reader, toServer io.WriteCloser) *Client {
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{fromServer, toServer}), jsonrpc2.WithCodec(lsp.Codec{}))
	c := &Client{Server: protocol.ServerDispatcher(conn), state: State{Diagnostics: map[uri.URI][]protocol.Diagnostic{}}, changed: make(chan struct{})}
	conn.Go(ctx, protocol.ClientHandler(receiver{client: c}, jsonrpc2.MethodNotFoundHandler))
	return c
}

// Start initializes the server with some workspace folders.
func (c *Client) Start(ctx context.Context, dirs ...string) error {
	var folders []protocol.WorkspaceFolder
	for _, dir := range dirs {
		folders = append(folders, protocol.WorkspaceFolder{URI: uri.File(dir), Name: dir})
	}
	params := &protocol.InitializeParams{}
	params.WorkspaceFolders = protocol.NewNullable(folders)
	if _, err := c.Initialize(ctx, params); err != nil {
		return err
	}
	return c.Initialized(ctx, &protocol.InitializedParams{})
}

// Open opens a file with some text.
func (c *Client) Open(ctx context.Context, path, text string) error {
	return c.DidOpen(ctx, &protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: uri.File(path), Text: text}})
}

// Edit replaces a range of an open file.
func (c *Client) Edit(ctx context.Context, path string, replaced protocol.Range, text string) error {
	params := &protocol.DidChangeTextDocumentParams{
		ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangePartial{Range: replaced, Text: text}},
	}
	params.TextDocument.URI = uri.File(path)
	return c.DidChange(ctx, params)
}

// At returns the parameters that name a position in a file.
func At(path string, position protocol.Position) protocol.TextDocumentPositionParams {
	return protocol.TextDocumentPositionParams{TextDocument: protocol.TextDocumentIdentifier{URI: uri.File(path)}, Position: position}
}

// State returns a copy of the state.
func (c *Client) State() State {
	c.mu.Lock()
	defer c.mu.Unlock()
	return State{maps.Clone(c.state.Diagnostics), slices.Clone(c.state.Messages)}
}

// Await returns when the state is as wanted, or ctx ends. Wanted must not keep the state.
func (c *Client) Await(ctx context.Context, wanted func(State) bool) error {
	for {
		c.mu.Lock()
		done, changed := wanted(c.state), c.changed
		c.mu.Unlock()
		if done {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (c *Client) change(apply func(*State)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	apply(&c.state)
	close(c.changed)
	c.changed = make(chan struct{})
}

type receiver struct {
	protocol.UnimplementedClient
	client *Client
}

func (r receiver) PublishDiagnostics(_ context.Context, params *protocol.PublishDiagnosticsParams) error {
	r.client.change(func(state *State) {
		state.Diagnostics[params.URI] = params.Diagnostics
		if len(params.Diagnostics) == 0 {
			delete(state.Diagnostics, params.URI)
		}
	})
	return nil
}

func (r receiver) ShowMessage(_ context.Context, params *protocol.ShowMessageParams) error {
	r.client.change(func(state *State) { state.Messages = append(state.Messages, params.Message) })
	return nil
}
