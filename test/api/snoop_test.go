package api_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
)

// disruptive are the calls that would change what a snoop is looking at. Every other call is made, a new one included.
var disruptive = []string{
	"Logout", "OpenTable", "LeaveTable", "EndTable", "BanUser", "LeaveClub", "DeleteClub", "RemoveMember", "DeleteSeason",
	"JoinTournament", "Withdraw", "RemoveEntrant", "EndTournament", "CancelTournament",
}

// snoop is a caller who asks everything about other people's tables, and keeps all that they are told.
type snoop struct {
	*apptest.Player
	ownTable string // of which they may know the cards and the scores
	told     []answer
}

type answer struct {
	method  string
	message proto.Message
	own     bool // it was asked about their own table
}

// clues are what a snoop knows, by the name of the field of a request in which it goes.
type clues map[protoreflect.Name][]any

// requests returns a request for each combination of the clues that a method takes.
func (c clues) requests(t *testing.T, method protoreflect.MethodDescriptor) []proto.Message {
	all := []proto.Message{newMessage(t, method.Input())}
	for name, values := range c {
		if field := method.Input().Fields().ByName(name); field != nil {
			var filled []proto.Message
			for _, request := range all {
				for _, value := range values {
					filled = append(filled, proto.Clone(request))
					filled[len(filled)-1].ProtoReflect().Set(field, protoreflect.ValueOf(value))
				}
			}
			all = filled
		}
	}
	return all
}

func newMessage(t *testing.T, descriptor protoreflect.MessageDescriptor) proto.Message {
	kind, err := protoregistry.GlobalTypes.FindMessageByName(descriptor.FullName())
	require.NoError(t, err)
	return kind.New().Interface()
}

// askEverything makes every public call that is not disruptive.
func (s *snoop) askEverything(t *testing.T, known clues) {
	for _, method := range methods(false) {
		if !slices.Contains(disruptive, string(method.Name())) {
			for _, request := range known.requests(t, method) {
				s.ask(t, method, request)
			}
		}
	}
}

// ask keeps a response, a refusal, the first message of a stream, or all of an export.
func (s *snoop) ask(t *testing.T, method protoreflect.MethodDescriptor, request proto.Message) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	name, own := string(method.Name()), s.owns(request.ProtoReflect())
	stream, err := s.Conn.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true}, "/"+string(method.Parent().FullName())+"/"+name)
	require.NoError(t, err)
	_ = stream.SendMsg(request) // a refusal that overtakes it comes from RecvMsg
	for more := true; more; more = err == nil && strings.HasPrefix(name, "Export") {
		message := newMessage(t, method.Output())
		if err = stream.RecvMsg(message); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			require.NotContains(t, []codes.Code{codes.Unimplemented, codes.Unavailable, codes.Internal}, status.Code(err), "%s: %v", name, err)
			message = status.Convert(err).Proto()
		}
		s.told = append(s.told, answer{name, message, own})
	}
}

func (s *snoop) owns(message protoreflect.Message) bool {
	field := message.Descriptor().Fields().ByName("table_id")
	return field != nil && s.ownTable != "" && message.Get(field).String() == s.ownTable
}

// telling matches the fields that give away a card or a score, wherever a later change may put one.
var telling = regexp.MustCompile(`\.(Card\.rank|\w*(total|points|score|per_hand|moons|wins))$`)

func tellsOfPlay(field protoreflect.FieldDescriptor) bool {
	return field.Message() == nil && field.Name() != "target_score" && telling.MatchString(string(field.FullName()))
}

// leaks names each card and score that the snoop has been told of another table, and each secret of any.
func (s *snoop) leaks(t *testing.T, secrets map[string][]byte) (found []string) {
	for _, a := range s.told {
		wire, err := proto.Marshal(a.message)
		require.NoError(t, err)
		for _, name := range secretsIn(wire, secrets) {
			found = append(found, a.method+": "+name)
		}
		s.walk(a.message.ProtoReflect(), func(field protoreflect.FieldDescriptor) {
			if !a.own && tellsOfPlay(field) {
				found = append(found, fmt.Sprint(a.method, ": ", field.Parent().Name(), ".", field.Name()))
			}
		})
	}
	return slices.Compact(slices.Sorted(slices.Values(found)))
}

// walk visits every field that is set, except in what is about the snoop's own table.
func (s *snoop) walk(message protoreflect.Message, visit func(protoreflect.FieldDescriptor)) {
	if s.owns(message) {
		return
	}
	message.Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		switch visit(field); {
		case field.IsMap() && field.MapValue().Message() != nil:
			value.Map().Range(func(_ protoreflect.MapKey, v protoreflect.Value) bool { s.walk(v.Message(), visit); return true })
		case field.IsMap() || field.Message() == nil:
		case field.IsList():
			for i := range value.List().Len() {
				s.walk(value.List().Get(i).Message(), visit)
			}
		default:
			s.walk(value.Message(), visit)
		}
		return true
	})
}

// files returns the CSV that the snoop has been given.
func (s *snoop) files() (csv []string) {
	for _, a := range s.told {
		if file, ok := a.message.(interface{ GetCsv() string }); ok && file.GetCsv() != "" {
			csv = append(csv, file.GetCsv())
		}
	}
	return csv
}
