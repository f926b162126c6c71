package api_test

import (
	"encoding/base64"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

// mischief fills requests with awkward values, and with real ids so that they get past the first check.
type mischief struct {
	*rand.Rand
	real map[protoreflect.Name][]string
}

var (
	awkwardText = []string{
		" ", "\x00", "a\x00b", "%", "_", `\`, "'; --", "{lobby}", "*", "\r\n", "\u202e", "\u0301", "Ζωή", "👩‍👩‍👧", "<b>", "main", "-1",
		"aaaaaaaaaaaaaaaaaaaa", "long enough", strings.Repeat("é", 300), strings.Repeat("x", 10_000),
	}
	awkwardPositions = []string{`null`, `{}`, `[]`, `""`, `-1`, `1e300`, `"\u0000"`, `"\ud800"`, `[9223372036854775807,"x"]`}
	awkwardNumbers   = []int64{-1, 1, 2, 3, 4, 5, 14, 15, 25, 30, 101, 200, 256, math.MaxInt32, math.MinInt32, math.MaxInt64, math.MinInt64}
)

func pick[T any](m mischief, from []T) T { return from[m.IntN(len(from))] }

func (m mischief) fill(message protoreflect.Message) protoreflect.Value {
	fields := message.Descriptor().Fields()
	for i := range fields.Len() {
		switch field := fields.Get(i); {
		case m.IntN(3) == 0:
		case field.IsList():
			for range m.IntN(5) {
				message.Mutable(field).List().Append(m.value(field))
			}
		default:
			message.Set(field, m.value(field))
		}
	}
	return protoreflect.ValueOfMessage(message)
}

func (m mischief) value(field protoreflect.FieldDescriptor) protoreflect.Value {
	switch field.Kind() {
	case protoreflect.MessageKind:
		return m.fill(dynamicpb.NewMessage(field.Message()))
	case protoreflect.BoolKind:
		return protoreflect.ValueOfBool(true)
	case protoreflect.EnumKind:
		return protoreflect.ValueOfEnum(protoreflect.EnumNumber(pick(m, awkwardNumbers)))
	case protoreflect.Int32Kind:
		return protoreflect.ValueOfInt32(int32(pick(m, awkwardNumbers)))
	case protoreflect.Int64Kind:
		return protoreflect.ValueOfInt64(pick(m, awkwardNumbers))
	case protoreflect.BytesKind:
		return protoreflect.ValueOfBytes([]byte(pick(m, awkwardText)))
	}
	switch known := m.real[field.Name()]; {
	case known != nil && m.IntN(3) > 0:
		return protoreflect.ValueOfString(pick(m, known))
	case field.Name() == "page_token" && m.IntN(2) == 0:
		return protoreflect.ValueOfString(base64.RawURLEncoding.EncodeToString([]byte(pick(m, awkwardPositions))))
	}
	return protoreflect.ValueOfString(pick(m, awkwardText))
}

func TestRandomRequestsGetReasonsAndChangeNoGame(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		ctx, players := t.Context(), apptest.Players(t, server.GRPC, "north", "east", "south", "west")
		meddlers := apptest.Players(t, server.GRPC, "meddler", "accomplice")
		tableID := apptest.Sit(t, &lobbyv1.OpenTableRequest{TurnTime: durationpb.New(5 * time.Minute)}, players...)
		cursor := func() string {
			stream, err := players[0].Table.WatchTable(ctx, &tablev1.WatchTableRequest{TableId: tableID})
			require.NoError(t, err)
			first, err := stream.Recv()
			require.NoError(t, err)
			return first.GetCursor()
		}
		for _, p := range players {
			require.NoError(t, p.Answer(ctx, tableID, &tablev1.Prompt{Action: tablev1.Action_ACTION_READY}))
		}
		before := cursor()

		m := mischief{rand.New(rand.NewPCG(1, 2)), map[protoreflect.Name][]string{
			"user_id": {players[0].ID, meddlers[0].ID, meddlers[1].ID}, "room_id": {"main", "experts"}, "cursor": {before}, "turn": {before},
		}}
		for round := range 60 {
			meddler := meddlers[round%2]
			own, _ := meddler.Lobby.GetTable(ctx, &lobbyv1.GetTableRequest{})
			m.real["table_id"] = []string{tableID, own.GetTable().GetId(), own.GetTable().GetId()}
			for _, method := range methods(false) {
				if method.Name() == "Logout" { // it has no fields, and would end the test
					continue
				}
				request := m.fill(dynamicpb.NewMessage(method.Input())).Message().Interface()
				if err := call(ctx, meddler.Conn, method, request); err != nil {
					about := []any{"%s(%.300v): %v", method.Name(), request, err}
					require.NotNil(t, refusal.Info(err), about...)
					require.NotContains(t, []codes.Code{codes.Unknown, codes.Internal, codes.Unavailable}, status.Code(err), about...)
				}
			}
		}
		require.Equal(t, before, cursor())
	})
}
