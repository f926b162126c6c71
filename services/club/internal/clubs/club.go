package clubs

import (
	"cmp"
	"context"
	"errors"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/services/club/internal/members"
)

// club is a row of club_clubs, as it concerns the caller.
type club struct {
	id, code, name, description string
	listed                      bool
	format                      uint32
	rules                       []byte
	memberCount, createTime     int64
	ownerID                     string

	ownRole    clubv1.Role
	removed    bool // the caller is kept out
	joinMicros int64
}

func (k *club) columns() []any {
	return []any{
		&k.id, &k.code, &k.name, &k.description, &k.listed, &k.format, &k.rules, &k.memberCount, &k.createTime,
		&k.ownerID, &k.ownRole, &k.removed, &k.joinMicros,
	}
}

// selectClubs returns the clubs c that meet a condition, whose arguments start at $3. m is the caller's membership.
func selectClubs(ctx context.Context, q sqlstore.Querier, condition string, args ...any) ([]club, error) {
	return sqlstore.Select(ctx, q, (*club).columns, `
		SELECT c.id, c.code, c.name, c.description, c.listed, c.format, c.rules, c.member_count, c.create_time,
			COALESCE((SELECT user_id FROM club_members WHERE club_id = c.id AND role = $2), ''),
			COALESCE(m.role, 0), COALESCE(m.role = 0, FALSE), COALESCE(m.join_micros, 0)
		FROM club_clubs c LEFT JOIN club_members m ON m.club_id = c.id AND m.user_id = $1
		WHERE `+condition, append([]any{auth.CallerOf(ctx).UserID, int64(members.Owner)}, args...)...)
}

// readClub returns the club with a value in a unique column, whether or not the caller may know of it.
func readClub(ctx context.Context, q sqlstore.Querier, column, value string) (club, error) {
	found, err := selectClubs(ctx, q, `c.`+column+` = $3`, value)
	if len(found) == 0 {
		return club{}, cmp.Or[error](err, members.ErrNoSuchClub)
	}
	return found[0], nil
}

// require refuses a caller who has less than a role. An Outsider may know of a listed club.
func (k club) require(least clubv1.Role) error {
	switch {
	case k.ownRole == members.Outsider && !k.listed:
		return members.ErrNoSuchClub
	case k.ownRole == members.Outsider && least > members.Outsider:
		return refusal.NotMember.New("This is for the club's members; join it first.")
	}
	return members.Check(k.ownRole, least)
}

func (k *club) setRules(asked *gamev1.Rules) error {
	rules, err := convert.ReadRules(asked)
	if err != nil {
		return err
	}
	k.format = format.Of(rules)
	k.rules, err = proto.Marshal(rules)
	return err
}

// view returns what the caller is shown.
func (k club) view() (*clubv1.Club, error) {
	shown := &clubv1.Club{Id: k.id, Name: k.name, Description: k.description, Listed: k.listed, MemberCount: int32(k.memberCount)}
	if k.ownRole == members.Outsider {
		return shown, nil
	}
	shown.Code, shown.OwnRole, shown.Rules = k.code, k.ownRole, new(gamev1.Rules)
	shown.CreateTime = timestamppb.New(time.UnixMilli(k.createTime))
	return shown, errors.Join(format.Check(k.format), proto.Unmarshal(k.rules, shown.Rules))
}
