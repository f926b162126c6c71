package seating

import (
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// ReadArrangement checks the setup of a game that club has arranged, and returns it with the defaults filled in and
// the bots named. A setup that the table service would refuse must seat nobody, since they could not leave.
func ReadArrangement(asked *clusterv1.GameSetup) (setup *clusterv1.GameSetup, err error) {
	people, clubID := UserIDs(asked.GetPlayers()), asked.GetOccasion().GetClubId()
	switch {
	case !ids.Valid(asked.GetTableId()) || clubID != "" && !ids.Valid(clubID):
		return nil, refusal.BadRequest.New("Name the table, and its club if it has one, by their ids.")
	case len(asked.Players) != Seats || len(people) == 0 || !distinctIDs(people):
		return nil, refusal.BadRequest.New("Give four players, at least one of them a person, and nobody twice.")
	case asked.Stakes != clusterv1.Stakes_STAKES_UNRATED || asked.MissingPlayer == 0 || !slices.Contains(asked.ToldRoles, "lobby"):
		return nil, refusal.BadRequest.New("An arranged game is unrated, says what happens to a missing player, and tells lobby its result.")
	case asked.Untimed && len(people) > 1:
		return nil, refusal.BadRequest.New("An untimed game is for one person.")
	case len(asked.Seed) != 0 && len(asked.Seed) != len(engine.Seed{}):
		return nil, refusal.BadRequest.New("Give a seed of %d bytes, or none.", len(engine.Seed{}))
	}
	setup = proto.CloneOf(asked)
	if setup.Rules, err = convert.ReadRules(asked.Rules); err != nil {
		return nil, err
	}
	if setup.TurnTime, err = convert.ReadTurnTime(asked.TurnTime); err != nil {
		return nil, err
	}
	for i, player := range setup.Players {
		if player.Seat = allSeats[i]; player.UserId == "" {
			level, err := ReadBotLevel(player.BotLevel)
			if err != nil {
				return nil, err
			}
			setup.Players[i] = botAt(player.Seat, level)
		}
	}
	return setup, nil
}

func distinctIDs(userIDs []string) bool {
	valid := slices.DeleteFunc(slices.Sorted(slices.Values(userIDs)), func(id string) bool { return !ids.Valid(id) })
	return len(slices.Compact(valid)) == len(userIDs)
}

// NewArranged returns the table of an arranged game, in play, with a bot in the seat of each person who is absent.
// If all are, it is closed and empty, and is kept only so that a repeated call gets the same answer.
func NewArranged(setup *clusterv1.GameSetup, absentIDs []string, now time.Time) *Table {
	setup, clubID := proto.CloneOf(setup), setup.GetOccasion().GetClubId()
	t := NewTable(setup.TableId, "", &storedv1.TableSettings{
		RoomId: clubID, Rules: setup.Rules, TurnTime: setup.TurnTime, Unrated: true, Untimed: setup.Untimed,
		Club: clubID != "", Private: clubID != "" || setup.Secrecy != 0,
		AllowPrograms: slices.ContainsFunc(setup.Players, (*gamev1.Player).GetProgram),
	}, now)
	for _, player := range setup.Players {
		if slices.Contains(absentIDs, player.UserId) {
			player = botAt(player.Seat, gamev1.BotLevel_BOT_LEVEL_MEDIUM)
		}
		t.Players = append(t.Players, player)
	}
	setup.TableId, setup.Players, setup.Code = "", nil, ""
	t.Arranged, t.StartTime = setup, now.UnixMilli()
	if t.start(); len(t.People()) == 0 {
		t.State, t.Players = Closed, nil
	}
	return t
}

func (t *Table) arrangedSetup() *clusterv1.GameSetup {
	setup := proto.CloneOf(t.Arranged)
	setup.TableId, setup.Players, setup.Code = t.Id, t.Players, t.Code
	return setup
}

// secret reports whether the table exists only to its players, because others have the same deals.
func (t *Table) secret() bool { return t.Arranged.GetSecrecy() != 0 }

// Yield gives up a user's seat because a tournament calls them, and reports whether it did. It does so if the table
// waits, or its game is an earlier one of that tournament, or nobody else is in it and it is no other tournament's.
// The game learns of it when the table is next reconciled.
func (t *Table) Yield(userID string, to *gamev1.Occasion) bool {
	own := t.occasion()
	earlier := own.GetTournamentId() != "" && own.GetTournamentId() == to.GetTournamentId() && own.GetRound() <= to.GetRound()
	alone := own.GetTournamentId() == "" && !slices.ContainsFunc(t.Members(), func(id string) bool { return id != userID && t.Keeps(id) })
	switch {
	case !t.HasPlayer(userID):
		return false
	case t.State == Waiting:
		t.vacate(t.SeatOf(userID))
	case t.State == Playing && (earlier || alone):
		t.LeftIds = remember(t.LeftIds, userID)
	default:
		return false
	}
	return true
}
