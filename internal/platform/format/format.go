// Package format numbers the formats of stored messages: game logs, lobby values, game records and reviews.
//
// A reader takes every format up to its own, and a writer uses the lowest that can say its message. So during
// an upgrade an older replica refuses only what it would misread, and serves the rest.
package format

import (
	"fmt"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// Latest is the highest format that this build reads. It rises at most once between two releases.
const Latest = 2

// since has each field and enum value that stored messages have gained after the first release, with the format
// that a reader needs in order to obey it. That is 1 if an older reader may safely ignore it.
var since = map[protoreflect.FullName]uint32{
	"corazones.cluster.v1.GameSetup.missing_player": 2,
	"corazones.cluster.v1.GameSetup.stakes":         2,
	"corazones.cluster.v1.GameSetup.told_roles":     2,
	"corazones.cluster.v1.GameSetup.ready_time":     1,
	"corazones.cluster.v1.GameSetup.untimed":        2,
	"corazones.cluster.v1.GameSetup.barred_ids":     2,

	"corazones.cluster.v1.GameSetup.occasion":        2,
	"corazones.cluster.v1.GameSetup.seed":            2,
	"corazones.cluster.v1.GameSetup.secrecy":         2,
	"corazones.cluster.v1.GameSetup.strict":          2,
	"corazones.cluster.v1.GameSetup.repeatable_bots": 2,
	"corazones.stored.v1.LobbyTable.arranged":        2,
	"corazones.cluster.v1.GameResult.occasion":       2,
	"corazones.rating.v1.Game.occasion":              2,

	"corazones.game.v1.Rules.hand_count": 2,
	"corazones.game.v1.Player.guest":     1,
	"corazones.game.v1.Player.program":   2,

	"corazones.lobby.v1.Person.guest":             1,
	"corazones.lobby.v1.Person.program":           1,
	"corazones.lobby.v1.ChatMessage.by_spectator": 1,

	"corazones.stored.v1.TableSettings.allow_programs":   2,
	"corazones.stored.v1.TableSettings.quiet_spectators": 1,
	"corazones.stored.v1.TableSettings.club":             2,
	"corazones.stored.v1.TableSettings.listed_in_club":   2,
	"corazones.stored.v1.LobbyTable.unasked":             2,

	"corazones.stored.v1.LogEntry.cause":        1,
	"corazones.stored.v1.LogEntry.weakened":     1,
	"corazones.stored.v1.LogEntry.keeps_stakes": 1,
	"corazones.stored.v1.LogEntry.player":       2,
	"corazones.stored.v1.ACT_PAUSE":             2,
	"corazones.stored.v1.ACT_UNPAUSE":           2,
	"corazones.stored.v1.ACT_PROMISE_SEAT":      2,
	"corazones.stored.v1.ACT_FORGET":            2,
	"corazones.stored.v1.ACT_RENAME":            2,
	"corazones.game.v1.END_REASON_CUT_SHORT":    2,

	"corazones.stored.v1.TableSettings.untimed":      2,
	"corazones.stored.v1.LobbyTable.seat_holds":      1,
	"corazones.stored.v1.LobbyTable.start_cancelled": 1,
	"corazones.stored.v1.LobbyTable.earlier_ids":     1,
	"corazones.stored.v1.LobbyTable.returning_ids":   1,
	"corazones.stored.v1.LobbyTable.set_aside":       2,
	"corazones.stored.v1.LobbyTable.seat_requests":   1,
	"corazones.stored.v1.LobbyTable.promised":        2,
	"corazones.stored.v1.LobbyTable.seat_changes":    2,
	"corazones.stored.v1.LobbyTable.replaced_ids":    1,
	"corazones.stored.v1.LobbyTable.had_guest":       1,
	"corazones.stored.v1.ChatLine.audience":          2,

	"corazones.cluster.v1.GameResult.substitutions": 2,
	"corazones.cluster.v1.GameResult.hinted":        2,
	"corazones.rating.v1.Game.stop":                 1,
	"corazones.rating.v1.Game.substitutions":        2,
	"corazones.rating.v1.Game.hinted":               1,
	"corazones.rating.v1.Game.weakened_seats":       1,

	"corazones.rating.v1.Review.cost_per_hand": 1,
	"corazones.rating.v1.Review.decisions":     1,
	"corazones.rating.v1.Review.seat":          1,
	"corazones.rating.v1.Review.hands":         1,
}

// Of returns the lowest format that can say a message.
func Of(message proto.Message) uint32 {
	version := uint32(1)
	var field protoreflect.FieldDescriptor // the last that the walk entered, so the one that has the current value
	_ = protorange.Range(message.ProtoReflect(), func(path protopath.Values) error {
		last := path.Index(-1)
		if last.Step.Kind() == protopath.FieldAccessStep {
			field = last.Step.FieldDescriptor()
			version = max(version, since[field.FullName()])
		}
		if number, ok := last.Value.Interface().(protoreflect.EnumNumber); ok && field.Enum() != nil {
			if value := field.Enum().Values().ByNumber(number); value != nil {
				version = max(version, since[value.FullName()])
			}
		}
		return nil
	})
	return version
}

// Check refuses a format that is newer than this build.
func Check(version uint32) error {
	if version > Latest {
		return fmt.Errorf("format %d needs a newer version of corazones: this one reads up to %d", version, Latest)
	}
	return nil
}
