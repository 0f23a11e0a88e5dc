package hook

import (
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"regexp"
	"slices"
)

// eventName is the kind of an event.
type eventName string

const (
	postToolUse eventName = "PostToolUse"
	stop        eventName = "Stop"
)

// event is the part of Claude Code's input that matters here. The shape of a tool's input and response is the tool's own.
type event struct {
	Name           eventName      `json:"hook_event_name"`
	Dir            string         `json:"cwd"`
	StopHookActive bool           `json:"stop_hook_active"`
	Tool           string         `json:"tool_name"`
	ToolInput      jsontext.Value `json:"tool_input"`
	ToolResponse   jsontext.Value `json:"tool_response"`
}

// toolInput holds the fields of the tools that change files.
type toolInput struct {
	File     string `json:"file_path"`
	Notebook string `json:"notebook_path"`
	Command  string `json:"command"`
}

// lenient lets a file's contents in an event hold half a surrogate pair.
func lenient() json.Options { return jsontext.AllowInvalidUTF8(true) }

func (e event) input() (input toolInput) {
	_ = json.Unmarshal(e.ToolInput, &input, lenient()) // another shape names no file
	return input
}

// editedFile is empty unless a tool has just edited one.
func (e event) editedFile() string {
	if e.Name != postToolUse || !slices.Contains([]string{"Edit", "MultiEdit", "Write", "NotebookEdit"}, e.Tool) {
		return ""
	}
	input := e.input()
	return cmp.Or(input.File, input.Notebook)
}

// formerText is nil unless the event holds the edited file as it was.
func (e event) formerText() []byte {
	var response struct {
		Original *string `json:"originalFile"`
	}
	if err := json.Unmarshal(e.ToolResponse, &response, lenient()); err != nil || response.Original == nil {
		return nil
	}
	return []byte(*response.Original)
}

// ranWritingCommand reports whether a shell command has plainly moved, deleted or rewritten files. Most commands only read,
// and a whole check after each would be slow and say the same again. What this misses is found at Stop.
func (e event) ranWritingCommand() bool {
	if e.Name != postToolUse || e.Tool != "Bash" {
		return false
	}
	const (
		programs    = `(^|[\s;&|(])(mv|rm|cp|tee|patch|apply|restore)\s`
		inPlace     = `\b(sed|perl)\s([^;&|]*\s)?(-[a-zA-Z]*i|--in-place)`
		redirection = `(^|[^-=2>])>>?\s*[^&=>\s]`
	)
	command := regexp.MustCompile(`>\s*/dev/\w+`).ReplaceAllString(e.input().Command, "")
	return regexp.MustCompile(programs + "|" + inPlace + "|" + redirection).MatchString(command)
}
