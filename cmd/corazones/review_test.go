package main

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/review"
	"github.com/corazones-online/corazones/internal/testkit/gametest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

func runReview(ctx context.Context, args string, in io.Reader) (status int, out, errOut string) {
	var stdout, stderr strings.Builder
	status = run(ctx, strings.Fields("review "+args), &console{in: in, out: &stdout, err: &stderr})
	return status, stdout.String(), stderr.String()
}

// twoPlays is a game in which the two of clubs is led, and one seat follows it.
func twoPlays(t *testing.T) *ratingv1.Game {
	return gametest.Play(t, 1, &gamev1.Rules{NoPassing: true}, 3)
}

func TestReviewPrintsWordsOrTheReviewOfTheAPI(t *testing.T) {
	t.Parallel()
	game := twoPlays(t)
	file, second := protojson.Format(&ratingv1.GetGameResponse{Game: game}), game.GetHands()[0].GetPlays()[1].GetSeat()

	status, out, errOut := runReview(t.Context(), "-", strings.NewReader("\ufeff"+file))
	require.Zero(t, status, errOut)
	require.Empty(t, errOut, "progress is only for a terminal")
	require.Regexp(t, `(?s)^north \(ana\).*\neast \(José\).*\nsouth \(小林\).*\nwest \(Zoë\).*luck: the rest`, out)
	require.Equal(t, 2, strings.Count(out, "points a hand"))
	require.Equal(t, 2, strings.Count(out, "made no move"))

	status, out, errOut = runReview(t.Context(), "- --json --seat "+engine.Seat(second-1).String(), strings.NewReader(file))
	require.Zero(t, status, errOut)
	want, err := review.Seat(t.Context(), game, engine.Seat(second-1), func(float64) {})
	require.NoError(t, err)
	got := new(ratingv1.Review)
	require.NoError(t, protojson.Unmarshal([]byte(out), got))
	require.NotEmpty(t, got.GetDecisions())
	require.True(t, proto.Equal(want, got))
}

func TestReviewRefusesWhatIsNoGame(t *testing.T) {
	t.Parallel()
	illegal := twoPlays(t)
	illegal.Hands[0].Plays[1].Card = illegal.GetHands()[0].GetPlays()[0].GetCard()
	for _, c := range []struct {
		args, in string
		status   int
		want     string
	}{
		{"-", "", 2, "no JSON object"},
		{"-", `{"name": "ana"}`, 2, "holds no game"},
		{"-", `{"round": {"number": 1, "secret": "AAAA", "seed": "AAAA"}}`, 2, "holds a round"},
		{"-", protojson.Format(illegal), 1, "hand 1: trick 1: "},
		{"testdata/missing.json", "", 2, "cannot read testdata/missing.json"},
		{savedGame + " --seat up", "", 2, "--seat must be"},
		{savedGame + " --seat=", "", 2, "--seat must be"},
	} {
		status, out, errOut := runReview(t.Context(), c.args, strings.NewReader(c.in))
		require.Equal(t, c.status, status, errOut)
		require.Contains(t, errOut, c.want)
		require.Empty(t, out)
	}
}

func TestReviewStopsWhenInterruptedAtASilentInput(t *testing.T) {
	t.Parallel()
	silent, _ := io.Pipe()
	defer silent.Close()
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	status, out, errOut := runReview(ctx, "-", silent)
	require.Equal(t, 1, status)
	require.Contains(t, errOut, "interrupted")
	require.Empty(t, out)
}
