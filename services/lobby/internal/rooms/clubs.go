package rooms

import (
	"context"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
)

// memberTimeout is how long anything waits for club to say who is a member.
const memberTimeout = 3 * time.Second

// Directory is the fixed rooms, and those of the clubs. A club's room has its id, and is stored nowhere.
type Directory struct {
	Fixed List
	Clubs clusterv1.ClubServiceClient // nil on a server without clubs
}

// Enter returns the room that a user's request names. A club's does not exist for outsiders.
func (d Directory) Enter(ctx context.Context, userID, typedID string) (Room, error) {
	room, err := d.Fixed.Find(typedID)
	clubID := ids.Tidy(typedID)
	if err == nil || d.Clubs == nil || !ids.Valid(clubID) {
		return room, err
	}
	ctx, cancel := context.WithTimeout(ctx, memberTimeout)
	defer cancel()
	member, err := d.Clubs.CheckMember(ctx, &clusterv1.CheckMemberRequest{ClubId: clubID, UserId: userID})
	if refusal.NoSuchClub.Matches(err) {
		err = ErrNoSuchRoom
	}
	if err != nil {
		return Room{}, err
	}
	return Room{ID: clubID, Club: true, Rules: member.Rules}, nil
}
