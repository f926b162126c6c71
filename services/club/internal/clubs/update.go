package clubs

import (
	"cmp"
	"context"
	"database/sql"
	"unicode/utf8"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/plaintext"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	"github.com/corazones-online/corazones/services/club/internal/members"
	"github.com/corazones-online/corazones/services/club/internal/naming"
)

// UpdateClub implements ClubService.
func (c *Clubs) UpdateClub(ctx context.Context, request *clubv1.UpdateClubRequest) (*clubv1.UpdateClubResponse, error) {
	before, err := c.findAs(ctx, members.Organiser, request.GetClubId())
	if err != nil {
		return nil, err
	}
	after, err := before.updated(request)
	if err == nil && (after.name != before.name || after.description != before.description && after.description != "") {
		err = naming.CheckNotMuted(ctx, c.env.Account, auth.CallerOf(ctx).UserID)
	}
	if err != nil {
		return nil, err
	}
	err = c.organise(ctx, before.id, changes, func(tx *sql.Tx, k club) (err error) {
		if after, err = k.updated(request); err == nil {
			_, err = tx.ExecContext(ctx, `UPDATE club_clubs SET code = $2, name = $3, description = $4, listed = $5, format = $6, rules = $7 WHERE id = $1`,
				k.id, after.code, after.name, after.description, after.listed, int64(after.format), after.rules)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	shown, err := after.view()
	return &clubv1.UpdateClubResponse{Club: shown}, err
}

func (k club) updated(request *clubv1.UpdateClubRequest) (_ club, err error) {
	if request.Name != nil {
		err = k.setName(request.GetName())
	}
	if request.Description != nil {
		err = cmp.Or(err, k.setDescription(request.GetDescription()))
	}
	if request.Rules != nil {
		err = cmp.Or(err, k.setRules(request.GetRules()))
	}
	if request.Listed != nil {
		k.listed = request.GetListed()
	}
	if ids.TidyCode(request.GetReplaceCode()) == k.code {
		k.code = ids.NewCode()
	}
	return k, err
}

func (k *club) setName(typed string) (err error) {
	k.name, err = naming.Read(typed)
	return err
}

func (k *club) setDescription(typed string) error {
	if k.description = plaintext.Line(typed); utf8.RuneCountInString(k.description) > maxDescription {
		return refusal.BadRequest.New("Keep the description within %d characters.", maxDescription)
	}
	return nil
}
