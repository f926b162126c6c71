package store

import (
	"fmt"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/format"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

// versioned is a stored message.
type versioned interface {
	proto.Message
	GetVersion() uint32
}

// encode sets a message's version to the lowest that can say it, and returns it as it is stored.
func encode(message versioned) string {
	fields := message.ProtoReflect()
	fields.Set(fields.Descriptor().Fields().ByName("version"), protoreflect.ValueOfUint32(format.Of(message)))
	value, err := proto.Marshal(message)
	if err != nil {
		panic(err) // only text that is not UTF-8 fails, and gRPC lets none in
	}
	return string(value)
}

// decode reads a stored message, unless its version is newer than this replica's.
func decode(value string, into versioned) error {
	err := proto.Unmarshal([]byte(value), into)
	if err == nil {
		err = format.Check(into.GetVersion())
	}
	if err != nil {
		return fmt.Errorf("reading a stored %s: %w", proto.MessageName(into).Name(), err)
	}
	return nil
}

// decodeTable returns nil for an absent value.
func decodeTable(value string) (*seating.Table, error) {
	if value == "" {
		return nil, nil
	}
	stored := &storedv1.LobbyTable{}
	if err := decode(value, stored); err != nil {
		return nil, err
	}
	return &seating.Table{LobbyTable: stored}, nil
}

// decodeTicket returns nil for a value that is absent or cannot be read.
func decodeTicket(value string) *storedv1.MatchTicket {
	if ticket := new(storedv1.MatchTicket); value != "" && decode(value, ticket) == nil {
		return ticket
	}
	return nil
}

// No name ends like these. The first release shows them as part of the name, which does no harm.
const (
	guestLabel   = " (guest)"
	programLabel = " (program)"
)

// encodePerson returns "id:name" and any label, as a member of a sorted set.
func encodePerson(person *lobbyv1.Person) string {
	member := person.UserId + ":" + person.Name
	switch {
	case person.Guest:
		return member + guestLabel
	case person.Program:
		return member + programLabel
	}
	return member
}

func decodePerson(member string) *lobbyv1.Person {
	id, name, _ := strings.Cut(member, ":")
	name, guest := strings.CutSuffix(name, guestLabel)
	name, program := strings.CutSuffix(name, programLabel)
	return &lobbyv1.Person{UserId: id, Name: name, Guest: guest, Program: program}
}
