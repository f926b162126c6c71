package seating

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const (
	north = gamev1.Seat_SEAT_NORTH
	east  = gamev1.Seat_SEAT_EAST
	south = gamev1.Seat_SEAT_SOUTH
	west  = gamev1.Seat_SEAT_WEST
	easy  = gamev1.BotLevel_BOT_LEVEL_EASY
)

var noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

// person is a guest or a program if the id starts with that word.
func person(id string) *lobbyv1.Person {
	return &lobbyv1.Person{UserId: id, Name: id, Guest: strings.HasPrefix(id, "guest"), Program: strings.HasPrefix(id, "program")}
}

// tableOf seats players clockwise from north, a second apart, the last of them at noon. "bot" is a bot.
func tableOf(t *testing.T, players ...string) *Table {
	t.Helper()
	table := NewTable("table", "", StandardSettings("main"), noon)
	table.Settings.AllowPrograms = len(players) > 0 && person(players[0]).Program
	for i, id := range players {
		now := noon.Add(time.Duration(i+1-len(players)) * time.Second)
		if id == "bot" {
			require.NoError(t, table.AddBot(table.HostId, easy, NoSeat, now))
		} else {
			require.NoError(t, table.Join(person(id), NoSeat, now))
		}
	}
	return table
}

func requireRefusal(t *testing.T, reason refusal.Reason, err error) {
	t.Helper()
	require.Equal(t, reason.Name, refusal.Info(err).GetReason(), "the error was: %v", err)
}

// privately gives a table a code.
func privately(table *Table) *Table {
	table.Settings.Private, table.Code = true, "22223333"
	return table
}

func invite(t *testing.T, table *Table, guestIDs ...string) {
	t.Helper()
	for _, id := range guestIDs {
		require.NoError(t, table.Invite(person(table.HostId), person(id), nil, noon))
	}
}

func nobody(string) bool { return false }
