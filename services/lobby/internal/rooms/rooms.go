// Package rooms is the lobby's rooms: those that are fixed when a replica starts, and one for each club.
package rooms

import (
	"context"
	"math"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// ErrNoSuchRoom is also the answer for the room of a club that the caller is not in.
var ErrNoSuchRoom = refusal.NoSuchRoom.New("There is no such room; choose one from ListRooms or a club of yours, or leave room_id out.")

// Room is an entry of the rooms file, or a club's room.
type Room struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description"`
	MinRating   int32  `json:"min_rating"`
	Default     bool   `json:"default"`

	Club  bool          `json:"-"`
	Rules *gamev1.Rules `json:"-"` // of a table whose host states none
}

// List is all the fixed rooms, of which exactly one is the default.
type List []Room

var defaultRooms = List{
	{ID: "beginners", Name: "Beginners", Description: "Learn the game at an easy pace."},
	{ID: "main", Name: "Main room", Description: "Everyone is welcome.", Default: true},
	{ID: "experts", Name: "Experts", Description: "For players rated 1600 or more.", MinRating: 1600},
}

// Find returns the room that a request names, or the default one.
func (list List) Find(id string) (Room, error) {
	id = ids.Tidy(id)
	for _, r := range list {
		if r.ID == id || id == "" && r.Default {
			return r, nil
		}
	}
	return Room{}, ErrNoSuchRoom
}

// IDs lists the rooms' ids in order.
func (list List) IDs() (roomIDs []string) {
	for _, r := range list {
		roomIDs = append(roomIDs, r.ID)
	}
	return roomIDs
}

// CheckRating refuses a user whose rating, as it is shown, is too low to sit down in the room. A guest has none.
func (r Room) CheckRating(ctx context.Context, ratings clusterv1.RatingServiceClient, person *lobbyv1.Person) error {
	if r.MinRating == 0 {
		return nil
	}
	if person.Guest {
		return refusal.NotForGuests.New("This room is for ratings of %d or more, and a guest has none; play in another.", r.MinRating)
	}
	response, err := ratings.GetRatings(ctx, &clusterv1.GetRatingsRequest{UserIds: []string{person.UserId}})
	if rating := response.GetRatings()[person.UserId].GetValue(); err == nil && math.Round(rating) < float64(r.MinRating) {
		return refusal.RatingTooLow.New("This room is for ratings of %d or more, and yours is %.0f; play in another.", r.MinRating, rating)
	}
	return err
}
