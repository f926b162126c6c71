package format

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

func TestAMessageTakesTheFormatOfTheNewestThingInIt(t *testing.T) {
	const field, value = "corazones.game.v1.Rules.no_passing", "corazones.game.v1.BOT_LEVEL_EXPERT"
	since[field], since[value] = 3, 4
	t.Cleanup(func() {
		delete(since, field)
		delete(since, value)
	})
	of := func(setup *clusterv1.GameSetup) int { return int(Of(&storedv1.LogEntry{Setup: setup})) }
	easy, expert := &gamev1.Player{BotLevel: gamev1.BotLevel_BOT_LEVEL_EASY}, &gamev1.Player{BotLevel: gamev1.BotLevel_BOT_LEVEL_EXPERT}

	require.Equal(t, 1, of(nil))
	require.Equal(t, 1, of(&clusterv1.GameSetup{Rules: &gamev1.Rules{JackOfDiamonds: true}, Players: []*gamev1.Player{easy, {BotLevel: 99}}}))
	require.Equal(t, 2, of(&clusterv1.GameSetup{ToldRoles: []string{"lobby"}}))
	require.Equal(t, 3, of(&clusterv1.GameSetup{ToldRoles: []string{"lobby"}, Rules: &gamev1.Rules{NoPassing: true}}))
	require.Equal(t, 4, of(&clusterv1.GameSetup{Rules: &gamev1.Rules{NoPassing: true}, Players: []*gamev1.Player{easy, expert, easy}}))
}

func TestEveryFormatUpToTheLatestIsRead(t *testing.T) {
	for version := uint32(1); version <= Latest; version++ {
		require.NoError(t, Check(version))
	}
	require.ErrorContains(t, Check(Latest+1), "needs a newer version")
}

// A house rule that was left out of since would be stored as format 1, and an older replica would play without it.
func TestWhatIsStoredAndNotReleasedHasAFormat(t *testing.T) {
	image, err := os.ReadFile("../../../proto/released.binpb")
	require.NoError(t, err)
	var files descriptorpb.FileDescriptorSet
	require.NoError(t, proto.Unmarshal(image, &files))
	released, err := protodesc.NewFiles(&files)
	require.NoError(t, err)

	isReleased := func(d protoreflect.Descriptor) bool {
		_, err := released.FindDescriptorByName(d.FullName())
		assert.True(t, err == nil || since[d.FullName()] != 0, "%s is stored: give it a format in since", d.FullName())
		return err == nil
	}
	var check func(protoreflect.MessageDescriptor)
	check = func(message protoreflect.MessageDescriptor) {
		for i := range message.Fields().Len() {
			switch field := message.Fields().Get(i); {
			case !isReleased(field):
			case field.Message() != nil:
				check(field.Message())
			case field.Enum() != nil:
				for j := range field.Enum().Values().Len() {
					isReleased(field.Enum().Values().Get(j))
				}
			}
		}
	}
	for _, message := range []proto.Message{&storedv1.LogEntry{}, &storedv1.LobbyTable{}, &storedv1.MatchTicket{}, &storedv1.ChatLine{}, &ratingv1.Game{}, &ratingv1.Review{}} {
		check(message.ProtoReflect().Descriptor())
	}
	for name, version := range since {
		_, err := protoregistry.GlobalFiles.FindDescriptorByName(name)
		require.NoError(t, err, name)
		require.NoError(t, Check(version), name)
	}
}
