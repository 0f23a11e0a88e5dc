package htmlreport_test

import (
	"bufio"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/refcheck/ref-check/internal/testkit"
)

// firefoxSettings let Firefox choose a free port for its driver, and keep it off the network.
const firefoxSettings = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

// firefox is headless Firefox, driven over Marionette: each message is its length, a colon and JSON.
type firefox struct {
	*testing.T
	driver  net.Conn
	replies *bufio.Reader
}

type marionetteParameters struct {
	URL    string   `json:"url,omitempty"`
	Script string   `json:"script,omitempty"`
	Args   []string `json:"args,omitempty"`
}

func startFirefox(t *testing.T) *firefox {
	t.Helper()
	profile := testkit.Folder(t, testkit.Files{"user.js": firefoxSettings})
	process := exec.Command(testkit.Need(t, "firefox-esr"), "--headless", "--marionette", "--no-remote", "--profile", profile)
	process.Env = append(os.Environ(), "HOME="+profile)
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	deadline := time.Now().Add(3 * time.Minute)
	overdue := time.AfterFunc(time.Until(deadline), func() { _ = process.Process.Kill() })
	t.Cleanup(func() {
		_ = process.Wait() // it was told to quit, or is killed at the deadline
		overdue.Stop()
	})
	var port []byte
	for len(port) == 0 && time.Now().Before(deadline) {
		time.Sleep(100 * time.Millisecond)
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort")) // not there until it listens
	}
	driver, err := net.Dial("tcp", "127.0.0.1:"+string(port))
	if err != nil {
		t.Fatal(err)
	}
	f := &firefox{t, driver, bufio.NewReader(driver)}
	f.receive()
	f.call("WebDriver:NewSession", marionetteParameters{})
	t.Cleanup(func() {
		defer func() { _ = driver.Close() }()
		f.call("Marionette:Quit", marionetteParameters{})
	})
	return f
}

func (f *firefox) receive() []byte {
	f.Helper()
	var length int
	if _, err := fmt.Fscanf(f.replies, "%d:", &length); err != nil {
		f.Fatal(err)
	}
	message := make([]byte, length)
	if _, err := io.ReadFull(f.replies, message); err != nil {
		f.Fatal(err)
	}
	return message
}

func (f *firefox) call(command string, parameters marionetteParameters) {
	f.Helper()
	encoded, err := json.Marshal(parameters)
	if err != nil {
		f.Fatal(err)
	}
	message := fmt.Sprintf("[0,1,%q,%s]", command, encoded)
	if _, err := fmt.Fprintf(f.driver, "%d:%s", len(message), message); err != nil {
		f.Fatal(err)
	}
	// A reply is its type, the command's id, an error and a result.
	var reply [4]jsontext.Value
	if err := json.Unmarshal(f.receive(), &reply); err != nil || string(reply[2]) != "null" {
		f.Fatalf("%s with %q: %s %v", command, parameters.Args, reply[2], err)
	}
}

// click waits for an element that matches selector and holds text, and clicks it.
func (f *firefox) click(selector, text string) {
	f.Helper()
	const script = `const [selector, text, done] = arguments
		const look = () => {
			const found = [...document.querySelectorAll(selector)].find((element) => element.textContent.includes(text) && element.offsetHeight > 0)
			found ? done(found.click()) : setTimeout(look, 20)
		}
		look()`
	f.call("WebDriver:ExecuteAsyncScript", marionetteParameters{Script: script, Args: []string{selector, text}})
}

func TestEveryViewIsDrawnInFirefox(t *testing.T) {
	address := save(t, manual(t))
	f := startFirefox(t)
	f.call("WebDriver:Navigate", marionetteParameters{URL: address})
	f.click(".finding .keyword", "func")
	f.click(".totals a", "Warnings")
	f.click("[role=status]", "1 of 4 findings")
	f.click("#tabs a", "Orphans")
	f.click(".scope", "at the top level")
	f.click(".advice a", "LLP 0042#wheels")
	f.click(".prose del", "Fourth")
	f.click(".citation .marked", "#wheels")
	f.click("main a", "All documents")
	f.click(".document .step", "Other")
	f.click(".notice", "also claimed by")
}
