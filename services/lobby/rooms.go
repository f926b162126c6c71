package lobby

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const maxRooms = 100

// room is an entry of the rooms file.
type room struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description"`
	MinRating   int32  `json:"min_rating"`
	Default     bool   `json:"default"`
}

type rooms []room

var (
	defaultRooms = rooms{
		{ID: "beginners", Name: "Beginners", Description: "Learn the game at an easy pace."},
		{ID: "main", Name: "Main room", Description: "Everyone is welcome.", Default: true},
		{ID: "experts", Name: "Experts", Description: "For players rated 1600 or more.", MinRating: 1600},
	}
	roomIDPattern = regexp.MustCompile(`^[a-z0-9_-]{1,32}$`)
)

func loadRooms(path string) (rooms, error) {
	if path == "" {
		return defaultRooms, nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("--rooms-file: %w", err)
	}
	list, err := parseRooms(text)
	if err != nil {
		return nil, fmt.Errorf("--rooms-file %s: %w", path, err)
	}
	return list, nil
}

func parseRooms(text []byte) (list rooms, err error) {
	// Windows editors and shells write a byte-order mark, or UTF-16.
	decoder := json.NewDecoder(transform.NewReader(bytes.NewReader(text), unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&list); err == nil && decoder.More() {
		err = errors.New("more follows the list")
	}
	if err != nil {
		return nil, fmt.Errorf(`write a JSON list such as [{"id": "main", "name": "Main room"}] (%w)`, err)
	}
	if len(list) == 0 || len(list) > maxRooms {
		return nil, fmt.Errorf("list 1 to %d rooms, not %d", maxRooms, len(list))
	}
	home := max(0, slices.IndexFunc(list, func(r room) bool { return r.Default }))
	list[home].Default = true
	for i, r := range list {
		list[i].Name = cmp.Or(strings.TrimSpace(r.Name), r.ID)
		switch {
		case !roomIDPattern.MatchString(r.ID):
			return nil, fmt.Errorf("room %d has the id %q; use 1 to 32 of a-z, 0-9, - and _", i+1, r.ID)
		case slices.ContainsFunc(list[:i], func(other room) bool { return other.ID == r.ID }):
			return nil, fmt.Errorf("two rooms have the id %q", r.ID)
		case r.Default && i != home:
			return nil, fmt.Errorf("both %q and %q are the default; choose one", list[home].ID, r.ID)
		case r.MinRating < 0:
			return nil, fmt.Errorf("room %q has a negative min_rating", r.ID)
		case r.Default && r.MinRating > 0:
			return nil, fmt.Errorf("the default room %q cannot have a min_rating, since quick matches are played there", r.ID)
		}
	}
	return list, nil
}

// find returns the room that a request names, or the default one.
func (list rooms) find(id string) (room, error) {
	id = tidyID(id)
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
