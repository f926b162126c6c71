// Package view shows a tournament to one user.
package view

import (
	"context"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/users"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/services/club/internal/formats"
	"github.com/corazones-online/corazones/services/club/internal/members"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
)

// nameTimeout is how long a view waits for its organiser's name. Entrants must find their tables while account is down.
const nameTimeout = time.Second

// Viewer is who looks at a tournament.
type Viewer struct {
	ID    string
	Role  clubv1.Role    // in the tournament's club
	Entry *store.Entrant // nil unless they have entered
}

// Sees reports whether a tournament exists to the viewer.
func (v Viewer) Sees(t *store.Tournament) bool { return t.ClubID == "" || v.Role >= members.Member }

// Organises reports whether the viewer may start, change, end and cancel a tournament.
func (v Viewer) Organises(t *store.Tournament) bool {
	if t.ClubID != "" {
		return v.Role >= members.Organiser
	}
	return v.ID == t.OrganiserID
}

// Organisers returns who made some tournaments, by id, but for deleted accounts. While account is down they have no names.
func Organisers(ctx context.Context, account clusterv1.AccountServiceClient, tournaments ...*store.Tournament) map[string]*lobbyv1.Person {
	ctx, cancel := context.WithTimeout(ctx, nameTimeout)
	defer cancel()
	userIDs := make([]string, len(tournaments))
	for i, t := range tournaments {
		userIDs[i] = t.OrganiserID
	}
	found, err := users.Find(ctx, account, userIDs...)
	people := map[string]*lobbyv1.Person{}
	for _, id := range userIDs {
		if err != nil || found[id] != nil {
			people[id] = convert.Person(id, found[id])
		}
	}
	return people
}

// Tournament returns the message for a tournament.
func (v Viewer) Tournament(t *store.Tournament, organisers map[string]*lobbyv1.Person) *tournamentv1.Tournament {
	shown := &tournamentv1.Tournament{
		Id: t.ID, Name: t.Name, Format: t.Format, State: t.State, CancelCause: t.CancelCause, ClubId: t.ClubID,
		Organiser: organisers[t.OrganiserID], CallerOrganises: v.Organises(t),
		Rules: t.Rules, TurnTime: duration(t.TurnMillis), BreakTime: duration(t.BreakMillis),
		Round: int32(t.Round), Rounds: int32(t.Rounds), PlayingCount: int32(t.PlayingCount),
		StartTime: optionalTime(t.StartTime), NextRoundTime: optionalTime(t.NextRoundTime), EndTime: optionalTime(t.EndTime),
		EntrantCount: int32(t.EntrantCount), MaxEntrants: int32(t.MaxEntrants), AllowPrograms: t.AllowPrograms, TakesEntries: t.TakesEntries(),
		Weekly: t.Weekly, TimeZone: t.TimeZone, NextTournamentId: t.NextID,
	}
	if t.Format == formats.Knockout && t.Round == 0 {
		shown.Rounds = int32(formats.KnockoutRounds(t.EntrantCount))
	}
	for _, secret := range t.Secrets() {
		commitment := secret.Commitment()
		shown.Commitments = append(shown.Commitments, commitment[:])
	}
	if e := v.Entry; e != nil {
		if shown.OwnState = e.State; e.TableRound == t.Round && e.State != formats.Removed {
			shown.OwnTableId = e.TableID
		}
	}
	return shown
}

func duration(millis int64) *durationpb.Duration {
	return durationpb.New(time.Duration(millis) * time.Millisecond)
}

func optionalTime(unixMilli int64) *timestamppb.Timestamp {
	if unixMilli == 0 {
		return nil
	}
	return convert.Time(unixMilli)
}
