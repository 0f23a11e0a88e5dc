package lsp_test

import (
	"errors"
	"fmt"
	"io"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"github.com/refcheck/ref-check/internal/serve/lsp"
)

func TestBadMessagesGetErrorsAndTheServerGoesOn(t *testing.T) {
	serverIn, toServer := io.Pipe()
	fromServer, serverOut := io.Pipe()
	ended := make(chan error)
	go func() { ended <- lsp.Serve(t.Context(), serverIn, serverOut, lsp.Options{}) }()
	answers := jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{fromServer, toServer})
	call := func(method, params string) string {
		return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params)
	}
	notify := func(method, params string) string {
		return fmt.Sprintf(`{"jsonrpc":"2.0","method":%q,"params":%s}`, method, params)
	}
	const hover = `{"textDocument":{"uri":"untitled:1"},"position":{"line":9,"character":9}}`
	for _, step := range []struct{ message, want string }{
		{call("textDocument/hover", hover), "-32002"},
		{call("initialize", `{"capabilities":{}}`), "ok"},
		{`{"jsonrpc":`, "-32700"},
		{`[]`, "-32600"},
		{call("no/such", `{}`), "-32601"},
		{call("textDocument/hover", `{"position":"here"}`), "-32700"},
		{notify("no/such", `{}`), ""},
		{notify("$/cancelRequest", `{"id":7}`), ""},
		{notify("textDocument/didOpen", `[1]`), "window/logMessage"},
		{call("textDocument/hover", hover), "ok"},
		{notify("exit", `null`), ""},
	} {
		if _, err := fmt.Fprintf(toServer, "Content-Length: %d\r\n\r\n%s", len(step.message), step.message); err != nil {
			t.Fatal(err)
		}
		if step.want == "" {
			continue
		}
		answer, _, err := answers.Read(t.Context())
		if err != nil {
			t.Fatal(step.message, err)
		}
		if got := summary(answer); got != step.want {
			t.Errorf("%s: got %s, want %s", step.message, got, step.want)
		}
	}
	if err := <-ended; !errors.Is(err, lsp.ErrNoShutdown) {
		t.Errorf("the server ended with %v", err)
	}
}

func summary(message jsonrpc2.Message) string {
	response, ok := message.(*jsonrpc2.Response)
	if !ok {
		return message.(jsonrpc2.RequestMessage).Method()
	}
	if failure, ok := errors.AsType[*jsonrpc2.Error](response.Err()); ok {
		return fmt.Sprint(int(failure.Code))
	}
	return "ok"
}
