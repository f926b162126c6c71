package rating

import (
	"bytes"
	"compress/gzip"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"

	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/review"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/services/rating/internal/queue"
)

// reviewWork makes a review and stores it.
func (s *Service) reviewWork(game *ratingv1.Game, key queue.Key) queue.Work {
	return func(ctx context.Context, progress func(float64)) (*ratingv1.Review, error) {
		// An earlier job may have ended since the caller looked.
		if stored, err := s.storedReview(ctx, key); stored != nil || err != nil {
			return stored, err
		}
		progress(0)
		seat, _ := convert.EngineSeat(key.Seat)
		made, err := review.Seat(ctx, game, seat, progress)
		if err != nil {
			return nil, unplayable(game, err)
		}
		if err := s.storeReview(ctx, game, made); errors.Is(err, errRepeat) {
			return s.storedReview(ctx, key) // another replica's, which may be of another version
		} else if err != nil {
			return nil, err
		}
		return made, nil
	}
}

// unplayable is the error for a stored game that the rules do not allow, which no retry will mend.
func unplayable(game *ratingv1.Game, err error) error {
	return fmt.Errorf("%w: game %s cannot be replayed: %s", sqlstore.ErrBadData, game.GetTableId(), err.Error())
}

// storedReview returns a review, or nil if it has not been made.
func (s *Service) storedReview(ctx context.Context, key queue.Key) (*ratingv1.Review, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTime)
	defer cancel()
	var version uint32
	var packed []byte
	err := s.db.QueryRowContext(ctx, `SELECT format, review FROM rating_reviews WHERE table_id = $1 AND seat = $2`, key.TableID, int32(key.Seat)).
		Scan(&version, &packed)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if err := format.Check(version); err != nil {
		return nil, fmt.Errorf("a review in rating_reviews: %w", err)
	}
	stored, err := unpack(packed)
	if err != nil {
		return nil, fmt.Errorf("%w: a review in rating_reviews: %w", sqlstore.ErrBadData, err)
	}
	return stored, nil
}

// storeReview stores a review and all that follows from it, or returns errRepeat.
func (s *Service) storeReview(ctx context.Context, game *ratingv1.Game, made *ratingv1.Review) error {
	ctx, cancel := context.WithTimeout(ctx, storeTime)
	defer cancel()
	packed, err := pack(made)
	if err != nil {
		return err
	}
	version := format.Of(made)
	return s.db.Transact(ctx, func(tx *sql.Tx) error {
		if first, err := sqlstore.Changes(ctx, tx, `
			INSERT INTO rating_reviews (table_id, seat, format, review) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
			game.GetTableId(), int32(made.GetSeat()), version, packed); err != nil {
			return err
		} else if !first {
			return errRepeat
		}
		return creditPeople(ctx, tx, game, made)
	})
}

func pack(made *ratingv1.Review) ([]byte, error) {
	plain, err := proto.Marshal(made)
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, writeErr := writer.Write(plain)
	err = errors.Join(err, writeErr, writer.Close())
	return packed.Bytes(), err
}

func unpack(packed []byte) (*ratingv1.Review, error) {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	plain, err := io.ReadAll(reader)
	if err != nil {
		return nil, err
	}
	stored := new(ratingv1.Review)
	return stored, proto.Unmarshal(plain, stored)
}
