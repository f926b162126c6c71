package lobby

import (
	"context"
	"math"

	"github.com/redis/go-redis/v9"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// room is an entry of the rooms file.
type room struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description"`
	MinRating   int32  `json:"min_rating"`
	Default     bool   `json:"default"`
}

type rooms []room

var defaultRooms = rooms{
	{ID: "beginners", Name: "Beginners", Description: "Learn the game at an easy pace."},
	{ID: "main", Name: "Main room", Description: "Everyone is welcome.", Default: true},
	{ID: "experts", Name: "Experts", Description: "For players rated 1600 or more.", MinRating: 1600},
}

// find returns the room that a request names, or the default one.
func (list rooms) find(id string) (room, error) {
	id = ids.Tidy(id)
	for _, r := range list {
		if r.ID == id || id == "" && r.Default {
			return r, nil
		}
	}
	return room{}, refusal.NoSuchRoom.New("There is no such room; choose one from ListRooms, or leave room_id out.")
}

// ListRooms lists every room, and how busy it is.
func (s *Service) ListRooms(ctx context.Context, _ *lobbyv1.ListRoomsRequest) (*lobbyv1.ListRoomsResponse, error) {
	keys, pipe := s.store.keys, s.store.redis.Pipeline()
	counts := make([]struct{ people, waiting, playing *redis.IntCmd }, len(s.rooms))
	for i, r := range s.rooms {
		counts[i].people = pipe.ZCount(ctx, keys.people(r.ID), score(s.store.onlineSince()), "+inf")
		counts[i].waiting = pipe.ZCard(ctx, keys.listing(r.ID, waiting))
		counts[i].playing = pipe.ZCard(ctx, keys.listing(r.ID, playing))
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return nil, err
	}
	response := &lobbyv1.ListRoomsResponse{}
	for i, r := range s.rooms {
		response.Rooms = append(response.Rooms, &lobbyv1.Room{
			Id: r.ID, Name: r.Name, Description: r.Description, MinRating: r.MinRating, IsDefault: r.Default,
			PeopleCount: int32(counts[i].people.Val()), TableCount: int32(counts[i].waiting.Val() + counts[i].playing.Val()),
		})
	}
	return response, nil
}

// checkFloor refuses a user whose rating, as it is shown, is too low for a room.
func (s *Service) checkFloor(ctx context.Context, roomID, userID string) error {
	r, _ := s.rooms.find(roomID) // a table can outlive its room, and then has no floor
	if r.MinRating == 0 {
		return nil
	}
	rating, err := s.ratingOf(ctx, userID)
	if err == nil && math.Round(rating) < float64(r.MinRating) {
		return refusal.RatingTooLow.New("This room is for ratings of %d or more, and yours is %.0f; play in another.", r.MinRating, rating)
	}
	return err
}

func (s *Service) ratingOf(ctx context.Context, userID string) (float64, error) {
	response, err := s.env.Rating.GetRatings(ctx, &clusterv1.GetRatingsRequest{UserIds: []string{userID}})
	return response.GetRatings()[userID].GetValue(), err
}
