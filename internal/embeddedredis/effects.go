package embeddedredis

import (
	"sync"

	"github.com/alicebob/miniredis/v2/server"
)

// effects is what the commands since the last commit may have changed, and what they would have published.
type effects struct {
	mu       sync.Mutex
	touched  map[string]bool
	messages []message
}

type message struct{ channel, payload string }

// collect returns the hook that miniredis calls before each command, those of scripts too.
func (e *effects) collect(commands *server.Server) server.Hook {
	e.take()
	return func(peer *server.Peer, command string, args ...string) (answered bool) {
		e.mu.Lock()
		defer e.mu.Unlock()
		switch {
		case command == "PUBLISH" && len(args) == 2:
			e.messages = append(e.messages, message{args[0], args[1]})
			peer.WriteInt(0) // nobody has heard it yet
			return true
		case command == "EVAL" || command == "EVALSHA" || commands.IsReadOnlyCommand(command):
		default:
			// Any argument may be a key. One that is not turns out not to have changed.
			for _, arg := range args {
				e.touched[arg] = true
			}
		}
		return false
	}
}

func (e *effects) none() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return len(e.touched) == 0 && len(e.messages) == 0
}

func (e *effects) take() (touched map[string]bool, messages []message) {
	e.mu.Lock()
	defer e.mu.Unlock()
	touched, messages = e.touched, e.messages
	e.touched, e.messages = map[string]bool{}, nil
	return touched, messages
}
