package embeddedredis

import (
	"sync"

	"github.com/alicebob/miniredis/v2/server"
)

// effects is what the commands since the last commit may have changed, and what they would have published.
type effects struct {
	mu       sync.Mutex
	touched  []string
	messages []message
}

type message struct{ channel, payload string }

// note is shown each command that may write, those of scripts too. It holds a message back.
func (e *effects) note(peer *server.Peer, command string, args []string) (answered bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if command == "PUBLISH" && len(args) == 2 {
		e.messages = append(e.messages, message{args[0], args[1]})
		peer.WriteInt(0) // nobody has heard it yet
		return true
	}
	// Any argument may be a key. One that is not turns out not to have changed.
	e.touched = append(e.touched, args...)
	return false
}

func (e *effects) none() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return len(e.touched) == 0 && len(e.messages) == 0
}

func (e *effects) take() (touched []string, messages []message) {
	e.mu.Lock()
	defer e.mu.Unlock()
	touched, messages = e.touched, e.messages
	e.touched, e.messages = nil, nil
	return touched, messages
}
