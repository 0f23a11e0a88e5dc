package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// stream answers a message that is not JSON-RPC with an error, where the library's own would hang up.
type stream struct {
	jsonrpc2.Stream
	// end is told why no more can be read.
	end func(error)
}

func newStream(in io.Reader, out io.Writer, end func(error)) stream {
	return stream{jsonrpc2.NewStream(struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(in), out}), end}
}

func (s stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		message, length, err := s.Stream.Read(ctx)
		if _, isMessage := errors.AsType[*jsonrpc2.Error](err); isMessage {
			_, err = s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, err))
			if err == nil {
				continue
			}
		}
		if err != nil {
			s.end(err)
		}
		return message, length, err
	}
}

// Codec knows the protocol's unions. The library gives its own only to a server that may reorder edits.
type Codec struct{}

// Marshal encodes parameters or a result.
func (Codec) Marshal(value any) ([]byte, error) { return protocol.Marshal(value) }

// Unmarshal decodes them.
func (Codec) Unmarshal(data []byte, value any) error { return protocol.Unmarshal(data, value) }

// guard holds a client to the life cycle, and keeps one message's failure from ending the connection.
func (s *server) guard(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		isCall, method := request.IsCall(), strings.Clone(request.Method())
		switch refusal := s.refusal(method); {
		case refusal != nil && isCall:
			return nil, refusal
		case refusal != nil:
			return nil, nil //nolint:nilerr // The protocol says to drop the notification.
		}
		result, err := recovering(detach(ctx), request, next)
		switch {
		case errors.Is(err, context.Canceled) && isCall:
			return nil, protocol.ErrRequestCancelled
		case err == nil, isCall:
			return result, err
		case !errors.Is(err, jsonrpc2.ErrMethodNotFound):
			message := &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: method + ": " + err.Error()}
			return nil, s.client.LogMessage(ctx, message)
		}
		return nil, nil
	}
}

type releaseKey struct{}

// detach returns a context from which others can be derived. The library reuses a message's own as soon as its handler
// returns, while package context may still be watching it.
func detach(ctx context.Context) context.Context {
	return context.WithValue(jsonrpc2.DetachContext(ctx), releaseKey{}, func() { jsonrpc2.Async(ctx) })
}

// release lets the messages after a request be handled while it runs. Until then they wait, and so keep their order.
func release(ctx context.Context) { ctx.Value(releaseKey{}).(func())() }

func (s *server) refusal(method string) error {
	isInitialize := method == protocol.MethodInitialize
	switch {
	case method == protocol.MethodExit:
	case s.phase == starting && !isInitialize:
		return jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "initialize must come first")
	case s.phase == serving && isInitialize:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is initialized already")
	case s.phase == shutDown:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
	}
	return nil
}

func recovering(ctx context.Context, request *jsonrpc2.Request, next jsonrpc2.Handler) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = jsonrpc2.NewError(jsonrpc2.InternalError, fmt.Sprint("internal error: ", cause))
		}
	}()
	return next(ctx, request)
}
