package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/refcheck/ref-check/internal/text/inert"
)

// showMessage breaks up Markdown's link syntax, which VS Code would follow even in a file's name.
func showMessage(ctx context.Context, client protocol.Client, kind protocol.MessageType, message string) {
	message = strings.ReplaceAll(inert.Line(message), "](", "] (")
	_ = client.ShowMessage(ctx, &protocol.ShowMessageParams{Type: kind, Message: diagnosticSource + ": " + message}) // a failure ends the connection
}

// abridged lists the first few items, and counts the rest.
func abridged(items []string) string {
	const listed = 5
	if len(items) <= listed {
		return strings.Join(items, "; ")
	}
	return fmt.Sprintf("%s; and %d more", strings.Join(items[:listed], "; "), len(items)-listed)
}
