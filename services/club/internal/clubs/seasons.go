package clubs

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	"github.com/corazones-online/corazones/services/club/internal/members"
	"github.com/corazones-online/corazones/services/club/internal/naming"
	"github.com/corazones-online/corazones/services/club/internal/seasons"
)

// findSeason returns a season of a club in which the caller has at least a role.
func (c *Clubs) findSeason(ctx context.Context, least clubv1.Role, typedID string) (*clubv1.Season, error) {
	season, err := seasons.Get(ctx, c.db, ids.Tidy(typedID))
	if err == nil {
		_, err = c.findAs(ctx, least, season.GetClubId())
	}
	if refusal.NoSuchClub.Matches(err) {
		return nil, seasons.ErrNoSuchSeason
	}
	return season, err
}

// CreateSeason implements ClubService.
func (c *Clubs) CreateSeason(ctx context.Context, request *clubv1.CreateSeasonRequest) (*clubv1.CreateSeasonResponse, error) {
	k, err := c.findAs(ctx, members.Organiser, request.GetClubId())
	if err != nil {
		return nil, err
	}
	callerID := auth.CallerOf(ctx).UserID
	id, err := naming.NewID("season "+k.id, callerID, request.GetRequestId())
	if err != nil {
		return nil, err
	}
	if made, err := seasons.Get(ctx, c.db, id); !refusal.NoSuchSeason.Matches(err) {
		return &clubv1.CreateSeasonResponse{Season: made}, err
	}
	season, err := updatedSeason(&clubv1.Season{Id: id, ClubId: k.id},
		&clubv1.UpdateSeasonRequest{Name: new(request.GetName()), StartTime: request.GetStartTime(), EndTime: request.GetEndTime()})
	if err != nil {
		return nil, err
	}
	if err := naming.CheckNotMuted(ctx, c.env.Account, callerID); err != nil {
		return nil, err
	}
	err = c.organise(ctx, k.id, recounts, func(tx *sql.Tx, _ club) error {
		all, err := seasons.List(ctx, tx, k.id)
		switch at := slices.IndexFunc(all, func(s *clubv1.Season) bool { return s.GetId() == id }); {
		case err != nil:
			return err
		case at >= 0: // a retry overtook this call
			season = all[at]
			return nil
		case len(all) >= maxSeasons:
			return refusal.TooManySeasons.New("A club may have %d seasons; export an old one and delete it.", maxSeasons)
		}
		return seasons.Save(ctx, tx, nil, season)
	})
	return &clubv1.CreateSeasonResponse{Season: season}, err
}

// UpdateSeason implements ClubService.
func (c *Clubs) UpdateSeason(ctx context.Context, request *clubv1.UpdateSeasonRequest) (*clubv1.UpdateSeasonResponse, error) {
	before, err := c.findSeason(ctx, members.Organiser, request.GetSeasonId())
	if err != nil {
		return nil, err
	}
	after, err := updatedSeason(before, request)
	if err == nil && after.GetName() != before.GetName() {
		err = naming.CheckNotMuted(ctx, c.env.Account, auth.CallerOf(ctx).UserID)
	}
	if err != nil {
		return nil, err
	}
	limit := recounts
	if seasons.SameDates(before, after) {
		limit = changes
	}
	err = c.organise(ctx, before.GetClubId(), limit, func(tx *sql.Tx, _ club) error {
		if before, err = seasons.Get(ctx, tx, before.GetId()); err != nil {
			return err
		}
		if after, err = updatedSeason(before, request); err != nil {
			return err
		}
		return seasons.Save(ctx, tx, before, after)
	})
	return &clubv1.UpdateSeasonResponse{Season: after}, err
}

func updatedSeason(before *clubv1.Season, request *clubv1.UpdateSeasonRequest) (season *clubv1.Season, err error) {
	season = proto.CloneOf(before)
	if request.Name != nil {
		if season.Name, err = naming.Read(request.GetName()); err != nil {
			return nil, err
		}
	}
	startTime, endTime := cmp.Or(request.GetStartTime(), before.GetStartTime()), cmp.Or(request.GetEndTime(), before.GetEndTime())
	start, end := startTime.AsTime().Truncate(time.Millisecond), endTime.AsTime().Truncate(time.Millisecond)
	// The extra day allows for a change of the clocks where the organiser lives.
	if !startTime.IsValid() || !endTime.IsValid() || !end.After(start) || end.After(start.AddDate(maxSeasonYears, 0, 1)) {
		return nil, refusal.BadRequest.New("Give the season a start_time, and an end_time up to %d years after it.", maxSeasonYears)
	}
	season.StartTime, season.EndTime = timestamppb.New(start), timestamppb.New(end)
	return season, nil
}

// DeleteSeason implements ClubService.
func (c *Clubs) DeleteSeason(ctx context.Context, request *clubv1.DeleteSeasonRequest) (*clubv1.DeleteSeasonResponse, error) {
	if _, err := seasons.Get(ctx, c.db, ids.Tidy(request.GetSeasonId())); refusal.NoSuchSeason.Matches(err) {
		return &clubv1.DeleteSeasonResponse{}, nil
	}
	season, err := c.findSeason(ctx, members.Organiser, request.GetSeasonId())
	if err != nil {
		return nil, err
	}
	return &clubv1.DeleteSeasonResponse{}, c.organise(ctx, season.GetClubId(), changes, func(tx *sql.Tx, _ club) error {
		return seasons.Delete(ctx, tx, season.GetId())
	})
}

// ListSeasons implements ClubService.
func (c *Clubs) ListSeasons(ctx context.Context, request *clubv1.ListSeasonsRequest) (*clubv1.ListSeasonsResponse, error) {
	k, err := c.findAs(ctx, members.Member, request.GetClubId())
	if err != nil {
		return nil, err
	}
	all, err := seasons.List(ctx, c.db, k.id)
	return &clubv1.ListSeasonsResponse{Seasons: all}, err
}
