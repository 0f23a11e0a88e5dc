package git

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"
)

// The ways in which a name can fail to give an object.
var (
	ErrMissing   = errors.New("no such object")
	ErrAmbiguous = errors.New("ambiguous object name")
)

// Object is an entry of the object database.
type Object struct {
	ID ObjectID
	// Type is commit, tree, blob or tag.
	Type    string
	Content []byte
}

// Objects reads objects through one git process, started on first use. It is safe for concurrent use.
type Objects struct {
	workTree *WorkTree
	mu       sync.Mutex
	process  *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
	stderr   strings.Builder
}

// Read returns the object with a name such as "8ef71e7" or "COMMIT:path".
func (o *Objects) Read(name string) (Object, error) {
	if strings.ContainsAny(name, "\r\n\x00") {
		return Object{}, ErrMissing
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.process == nil {
		if err := o.start(); err != nil {
			return Object{}, err
		}
	}
	object, err := o.request(name)
	if err == nil || errors.Is(err, ErrMissing) || errors.Is(err, ErrAmbiguous) {
		return object, err
	}
	o.stop()
	message := firstLine(o.stderr.String())
	// The next name gets a new process: git exits on an object that a partial clone cannot fetch.
	o.stderr.Reset()
	if err := o.workTree.ctx.Err(); err != nil {
		return Object{}, err
	}
	return Object{}, &Error{Message: message}
}

func (o *Objects) start() error {
	process := o.workTree.command("cat-file", "--batch")
	process.Stderr = &o.stderr
	requests, inErr := process.StdinPipe()
	answers, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return fmt.Errorf("cannot run git: %w", err)
	}
	o.process, o.requests, o.answers = process, requests, bufio.NewReader(answers)
	return nil
}

func (o *Objects) request(name string) (Object, error) {
	if _, err := io.WriteString(o.requests, name+"\n"); err != nil {
		return Object{}, err
	}
	header, err := o.answers.ReadString('\n')
	switch {
	case err != nil:
		return Object{}, err
	case strings.HasSuffix(header, " missing\n"), strings.HasSuffix(header, " submodule\n"):
		return Object{}, ErrMissing
	case strings.HasSuffix(header, " ambiguous\n"):
		return Object{}, ErrAmbiguous
	}
	id, rest, _ := strings.Cut(strings.TrimSuffix(header, "\n"), " ")
	kind, digits, _ := strings.Cut(rest, " ")
	size, err := strconv.Atoi(digits)
	if err != nil {
		return Object{}, err
	}
	content := make([]byte, size+1) // a newline follows
	_, err = io.ReadFull(o.answers, content)
	return Object{ObjectID(id), kind, content[:size]}, err
}

func (o *Objects) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.stop()
}

func (o *Objects) stop() {
	if o.process != nil {
		// Every answer has been read, so how git exits no longer matters.
		_ = o.requests.Close()
		_ = o.process.Wait()
		o.process = nil
	}
}
