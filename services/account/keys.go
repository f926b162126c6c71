package account

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

const (
	// keyLeadTime is how long a new key is published before it signs, by the fastest clock allowed too.
	keyLeadTime = auth.Leeway + time.Minute
	// keyOverlap is how long an old key is trusted after its successor starts: until its last token has
	// expired, with a slow clock at both the signer and the checker.
	keyOverlap = auth.TokenLifetime + 3*auth.Leeway
)

type signingKey struct {
	generation int64
	id         string
	seed       []byte
	startTime  int64
}

func (k signingKey) private() ed25519.PrivateKey { return ed25519.NewKeyFromSeed(k.seed) }

// readKeys returns the keys, oldest first.
func (s *Service) readKeys(ctx context.Context) ([]signingKey, error) {
	return sqlstore.Select(ctx, s.db, func(k *signingKey) []any { return []any{&k.generation, &k.id, &k.seed, &k.startTime} },
		`SELECT generation, id, ed25519_seed, start_time FROM signing_keys ORDER BY generation`)
}

// makeKey stores a key, unless another replica has just made one of that generation.
func (s *Service) makeKey(ctx context.Context, generation int64, start time.Time) error {
	seed := make([]byte, ed25519.SeedSize)
	rand.Read(seed)
	_, err := s.db.ExecContext(ctx,
		`INSERT INTO signing_keys (generation, id, ed25519_seed, start_time) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
		generation, ids.New(), seed, start.UnixMilli())
	return err
}

// makeFirstKey gives no notice. None is needed: no process is ready until it has been sent this key.
func (s *Service) makeFirstKey(ctx context.Context) error {
	if keys, err := s.readKeys(ctx); err != nil || len(keys) > 0 {
		return err
	}
	return s.makeKey(ctx, 1, time.Now())
}

func (s clusterAPI) RotateKey(ctx context.Context, _ *clusterv1.RotateKeyRequest) (*clusterv1.RotateKeyResponse, error) {
	latest, err := s.latestKey(ctx)
	if err != nil {
		return nil, err
	}
	// A key that has yet to start is new enough, so a retry makes no second one.
	if now := time.Now(); latest.startTime <= now.UnixMilli() {
		if err := s.makeKey(ctx, latest.generation+1, now.Add(keyLeadTime)); err != nil {
			return nil, err
		}
		if latest, err = s.latestKey(ctx); err != nil {
			return nil, err
		}
		s.env.Log.Info("an operator rotated the signing key", "key", latest.id)
	}
	return &clusterv1.RotateKeyResponse{KeyId: latest.id, StartTime: convert.Time(latest.startTime)}, nil
}

var errNoKeys = errors.New("the table signing_keys is empty; restart account to make a key")

func (s *Service) latestKey(ctx context.Context) (signingKey, error) {
	keys, err := s.readKeys(ctx)
	if len(keys) == 0 {
		return signingKey{}, cmp.Or(err, errNoKeys)
	}
	return keys[len(keys)-1], err
}
