package git

import (
	"bufio"
	"errors"
	"io"
	"strconv"
	"strings"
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
type Objects struct{ process }

// Read returns the object with a name such as "8ef71e7" or "COMMIT:path". One that a partial clone has not fetched is missing.
func (o *Objects) Read(name string) (Object, error) {
	if strings.ContainsAny(name, "\r\n\x00") {
		return Object{}, ErrMissing
	}
	var object Object
	var refusal error
	err := o.ask(name+"\n", func(answers *bufio.Reader) error {
		header, err := answers.ReadString('\n')
		switch {
		case err != nil:
		case strings.HasSuffix(header, " missing\n"), strings.HasSuffix(header, " submodule\n"):
			refusal = ErrMissing
		case strings.HasSuffix(header, " ambiguous\n"):
			refusal = ErrAmbiguous
		default:
			object, err = readObject(header, answers)
		}
		return err
	})
	// Some versions exit on what they may not fetch, where others answer that it is missing.
	if failure, ok := errors.AsType[*Error](err); ok && failure.unfetched {
		return Object{}, ErrMissing
	}
	if err != nil {
		return Object{}, err
	}
	return object, refusal
}

// Get returns an object that a tree or a commit lists. If the clone lacks it, the error says how to fetch it.
func (o *Objects) Get(id ObjectID) (Object, error) {
	object, err := o.Read(string(id))
	return object, o.workTree.explainPartial(err)
}

func readObject(header string, answers io.Reader) (Object, error) { // ID SP TYPE SP SIZE LF
	id, rest, _ := strings.Cut(strings.TrimSuffix(header, "\n"), " ")
	kind, digits, _ := strings.Cut(rest, " ")
	size, err := strconv.Atoi(digits)
	if err != nil {
		return Object{}, err
	}
	content := make([]byte, size+1) // a newline follows
	_, err = io.ReadFull(answers, content)
	return Object{ObjectID(id), kind, content[:size]}, err
}
