// Package lsp is a language server. It turns the protocol's messages into requests of the engine.
package lsp

import (
	"context"
	"errors"
	"io"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/refcheck/ref-check/internal/attach"
)

// Options are what the host of a server gives it.
type Options struct {
	Backends []attach.Backend
	Version  string
}

// ErrNoShutdown is returned if the client says "exit" without having said "shutdown".
var ErrNoShutdown = errors.New("the client ended the language server without a shutdown request")

// phase is how far the client has come through the protocol's life cycle.
type phase int

const (
	starting phase = iota
	serving
	shutDown
)

type server struct {
	protocol.UnimplementedServer
	Options
	client  protocol.Client
	editor  *editorState
	checker *checker
	// end makes Serve return.
	end context.CancelCauseFunc

	// These two change only in handlers that hold up the next message.
	phase phase
	// versionsEdits is set if the client takes edits that name the version of their text.
	versionsEdits bool
}

// Serve answers one client until it exits or its input ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	conn := jsonrpc2.NewConn(newStream(in, out, end), jsonrpc2.WithCodec(Codec{}))
	s := &server{Options: options, client: protocol.ClientDispatcher(conn), end: end, editor: newEditorState()}
	s.checker = newChecker(s.editor, s.client, options.Backends)
	var checking sync.WaitGroup
	checking.Go(func() { s.checker.run(ctx) })
	conn.Go(ctx, s.guard(protocol.CancelHandler(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler))))
	select {
	case <-ctx.Done():
	case <-conn.Done():
		end(conn.Err())
	}
	checking.Wait()
	if err := context.Cause(ctx); !errors.Is(err, context.Canceled) && !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.phase = serving
	if workspace := params.Capabilities.Workspace; workspace != nil {
		s.versionsEdits = workspace.WorkspaceEdit != nil && isTrue(workspace.WorkspaceEdit.DocumentChanges)
		s.checker.refreshesLenses.Store(workspace.CodeLens != nil && isTrue(workspace.CodeLens.RefreshSupport))
	}
	folders, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // A client without workspace folders sends only this.
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	s.editor.changeFolders(folders, nil)
	info := protocol.ServerInfo{Name: diagnosticSource, Version: protocol.NewOptional(s.Version)}
	return &protocol.InitializeResult{Capabilities: capabilities(), ServerInfo: info}, nil
}

func isTrue(flag *bool) bool { return flag != nil && *flag }

func capabilities() protocol.ServerCapabilities {
	yes := protocol.Boolean(true)
	return protocol.ServerCapabilities{
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: yes,
		},
		CompletionProvider:   &protocol.CompletionOptions{TriggerCharacters: []string{" ", "#", "[", "/"}},
		HoverProvider:        yes,
		DefinitionProvider:   yes,
		ReferencesProvider:   yes,
		DocumentLinkProvider: &protocol.DocumentLinkOptions{},
		CodeLensProvider:     &protocol.CodeLensOptions{ResolveProvider: new(true)},
		CodeActionProvider:   &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}},
		RenameProvider:       &protocol.RenameOptions{PrepareProvider: new(true)},
		Workspace: &protocol.WorkspaceOptions{
			FileOperations: &protocol.FileOperationOptions{WillRename: protocol.FileOperationRegistrationOptions{
				Filters: []protocol.FileOperationFilter{{Scheme: new("file"), Pattern: protocol.FileOperationPattern{Glob: "**/*"}}},
			}},
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
		},
	}
}

// Initialized starts the first check: nothing may be published before it.
func (s *server) Initialized(context.Context, *protocol.InitializedParams) error {
	s.checker.notice()
	return nil
}

func (s *server) Shutdown(context.Context) error {
	s.phase = shutDown
	return nil
}

func (s *server) Exit(context.Context) error {
	if s.phase != shutDown {
		s.end(ErrNoShutdown)
	}
	s.end(nil)
	return nil
}

func (s *server) DidChangeWorkspaceFolders(_ context.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	s.editor.changeFolders(params.Event.Added, params.Event.Removed)
	s.checker.notice()
	return nil
}
