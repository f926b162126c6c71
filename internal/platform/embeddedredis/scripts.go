package embeddedredis

import (
	"bufio"
	"bytes"
	"crypto/sha1"
	"errors"
	"fmt"
	"strconv"

	"github.com/alicebob/miniredis/v2/server"
	lua "github.com/yuin/gopher-lua"
)

// scripts runs Lua in one interpreter, as Redis does. miniredis builds an interpreter for each call, and
// those 200 KiB of garbage a move keep the collector running for long enough to delay every table.
//
// A script is atomic because the store's goroutine runs one call at a time.
type scripts struct {
	state    *lua.LState
	compiled map[string]*lua.LFunction // by SHA-1; only this program's own scripts come here

	// A script's commands go to miniredis as from a client, whose replies arrive in a buffer.
	commands *server.Server
	client   *server.Peer
	replies  *bufio.Reader
}

func newScripts(commands *server.Server) *scripts {
	var wire bytes.Buffer
	s := &scripts{
		state: lua.NewState(lua.Options{SkipOpenLibs: true}), compiled: map[string]*lua.LFunction{},
		commands: commands, client: server.NewPeer(bufio.NewWriter(&wire)), replies: bufio.NewReader(&wire),
	}
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenTable, lua.OpenString, lua.OpenMath} {
		s.state.Push(s.state.NewFunction(open))
		s.state.Call(0, 0)
	}
	s.state.SetGlobal("redis", s.state.SetFuncs(s.state.NewTable(), map[string]lua.LGFunction{"call": s.call, "pcall": s.pcall}))
	return s
}

// intercept answers EVAL, and EVALSHA of a script that it knows. Its args are the script, the number of
// keys, the keys, and the rest.
func (s *scripts) intercept(peer *server.Peer, command string, args []string) (answered bool) {
	if command != "EVAL" && command != "EVALSHA" || len(args) < 2 {
		return false
	}
	digest := args[0]
	if command == "EVAL" {
		digest = fmt.Sprintf("%x", sha1.Sum([]byte(args[0])))
		if script, err := s.state.LoadString(args[0]); err == nil {
			s.compiled[digest] = script
		}
	}
	keys, err := strconv.Atoi(args[1])
	if args = args[2:]; s.compiled[digest] == nil || err != nil || keys < 0 || keys > len(args) {
		return false // miniredis says what is wrong
	}
	s.state.SetGlobal("KEYS", s.toLua(args[:keys]))
	s.state.SetGlobal("ARGV", s.toLua(args[keys:]))
	s.state.Push(s.compiled[digest])
	if failure, failed := errors.AsType[*lua.ApiError](s.state.PCall(0, 1, nil)); failed {
		peer.WriteError(failure.Object.String())
		return true
	}
	reply(peer, s.state.Get(-1))
	s.state.Pop(1)
	return true
}

func (s *scripts) call(state *lua.LState) int {
	result, err := s.dispatch(state)
	if err != nil {
		state.Error(lua.LString(err.Error()), 0)
	}
	state.Push(s.toLua(result))
	return 1
}

func (s *scripts) pcall(state *lua.LState) int {
	result, err := s.dispatch(state)
	if err != nil {
		result = err
	}
	state.Push(s.toLua(result))
	return 1
}

func (s *scripts) dispatch(state *lua.LState) (any, error) {
	args := make([]string, max(state.GetTop(), 1))
	for i := range args {
		args[i] = state.CheckString(i + 1)
	}
	s.commands.Dispatch(s.client, args)
	s.client.Flush()
	return server.ParseReply(s.replies)
}

// toLua and reply convert by Redis's rules.
func (s *scripts) toLua(result any) lua.LValue {
	switch result := result.(type) {
	case string:
		return lua.LString(result)
	case int:
		return lua.LNumber(result)
	case []string:
		return array(s, result)
	case []any:
		return array(s, result)
	case server.Simple:
		return s.record("ok", string(result))
	case error:
		return s.record("err", result.Error())
	}
	return lua.LFalse
}

func array[T any](s *scripts, items []T) lua.LValue {
	table := s.state.CreateTable(len(items), 0)
	for _, item := range items {
		table.Append(s.toLua(item))
	}
	return table
}

func (s *scripts) record(field, text string) lua.LValue {
	table := s.state.CreateTable(0, 1)
	table.RawSetString(field, lua.LString(text))
	return table
}

func reply(peer *server.Peer, result lua.LValue) {
	switch result := result.(type) {
	case lua.LString:
		peer.WriteBulk(string(result))
	case lua.LNumber:
		peer.WriteInt(int(result))
	case *lua.LTable:
		if text, ok := result.RawGetString("err").(lua.LString); ok {
			peer.WriteError(string(text))
		} else if text, ok := result.RawGetString("ok").(lua.LString); ok {
			peer.WriteInline(string(text))
		} else {
			peer.WriteLen(result.Len())
			for i := range result.Len() {
				reply(peer, result.RawGetInt(i+1))
			}
		}
	default:
		if result == lua.LTrue {
			peer.WriteInt(1)
		} else {
			peer.WriteNull()
		}
	}
}
