package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protojson"

	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// publishedRound is the test vector of docs/fair-deals.md.
const (
	publishedRound = `{"tournamentId":"cup","number":2,"endTime":"2027-01-31T20:00:00Z","cuts":["AAE=","YW5h"],
"commitment":"Yw3NKWbEM2aRElRIu7JbT/QSpJxzLbLIq8G4WBvXEN0=","secret":"AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=",
"seed":"+4Vyn/Jl/+lmmog76wOJy5j90rB1P3JYWHc8daPKgzs="}`
	roundCommitment = "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
)

// gameOfRound saves a game of that round, which ended before its deal, after a change.
func gameOfRound(t *testing.T, change func(*ratingv1.Game)) (file string) {
	round := new(tournamentv1.Round)
	require.NoError(t, protojson.Unmarshal([]byte(publishedRound), round))
	game := &ratingv1.Game{
		Seed: round.GetSeed(), Cuts: make([][]byte, 4), Reason: gamev1.EndReason_END_REASON_CANCELLED,
		Occasion: &gamev1.Occasion{TournamentId: "cup", Round: 2},
	}
	for seat := gamev1.Seat_SEAT_NORTH; seat <= gamev1.Seat_SEAT_WEST; seat++ {
		game.Standings = append(game.Standings, &gamev1.Standing{Seat: seat, Place: 1})
	}
	change(game)
	commitment := engine.Seed(game.GetSeed()).Commitment()
	game.Commitment = commitment[:]
	file = filepath.Join(t.TempDir(), "game.json")
	require.NoError(t, os.WriteFile(file, []byte(protojson.Format(game)), 0o600))
	return file
}

func TestVerifyARound(t *testing.T) {
	t.Parallel()
	type game = *ratingv1.Game
	response, honest := `{"round":`+publishedRound+`}`, gameOfRound(t, func(game) {})
	with := func(old, replacement string) string {
		require.Contains(t, response, old)
		return strings.Replace(response, old, replacement, 1)
	}
	for name, c := range map[string]struct {
		args, in string
		status   int
		want     string
	}{
		"a response":            {"-", response, 0, "Round 2 holds"},
		"the round alone":       {"-", publishedRound, 0, "add --commitment"},
		"as curl -i saves it":   {"-", "\uFEFFHTTP/1.1 200 OK\r\n\r\n" + with(`"number"`, `"newer":1,"number"`), 0, "Round 2 holds"},
		"notes":                 {"- --cut 0001 --commitment " + roundCommitment, response, 0, "you noted.\nYour cut is among"},
		"another commitment":    {"- --commitment " + savedCommitment, response, 1, "its commitment is " + roundCommitment},
		"another cut":           {"- --cut 0002", response, 1, "your cut is not among"},
		"another secret":        {"-", with(`"secret":"A`, `"secret":"B`), 1, "the secret does not match the commitment"},
		"a cut left out":        {"-", with(`"AAE=",`, ""), 1, "the seed does not follow"},
		"a long cut":            {"-", with("AAE=", strings.Repeat("A", 44)), 1, "a cut has 33 bytes"},
		"a secret withheld":     {"-", `{"round":{"number":1,"commitment":"AAE=","endTime":"2027-01-31T20:00:00Z"}}`, 1, "the secret has 0 bytes"},
		"a sealed round":        {"-", `{"round":{"number":1,"commitment":"AAE="}}`, 2, "still sealed"},
		"a Swiss round":         {"-", `{"round":{"number":1}}`, 2, "only a duplicate round"},
		"flattened":             {"-", `{"round":"@{number=1}"}`, 2, "ConvertTo-Json"},
		"its game":              {honest + " --round - --cut YW5h --commitment " + roundCommitment, response, 0, "from that seed alone"},
		"its game's commitment": {honest + " --round - --commitment 05c2ecf348a1da49f38c8c4ffd446a6d2e7242e0b850ed64d808369553a57c13", response, 0, "give the round's"},
		"its game, a bad proof": {honest + " --round -", with(`"AAE=",`, ""), 1, "the round does not hold"},
		"its game alone":        {honest + " --cut 0001", "", 1, "add --round"},
		"an ordinary game":      {savedGame + " --round -", response, 1, "not of the round's tournament"},
		"another round's game":  {gameOfRound(t, func(g game) { g.Occasion.Round = 1 }) + " --round -", response, 1, "it is of round 1"},
		"a game's own seed":     {gameOfRound(t, func(g game) { g.Seed[0]++ }) + " --round -", response, 1, "its seed is not the round's"},
		"a game's own cut":      {gameOfRound(t, func(g game) { g.Cuts[3] = []byte{0} }) + " --round -", response, 1, "a cut of its own"},
		"the files swapped":     {"- --round " + honest, response, 2, "the game's file first"},
		"no round's file":       {honest + " --round=", "", 2, "cannot read"},
	} {
		t.Run(name, func(t *testing.T) { requireVerify(t, c.args, c.in, c.status, c.want) })
	}
}
