package quota_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/quota"
)

// pool names each slot by its owner's letter and a digit, and lists those that were evicted.
type pool struct {
	*quota.Pool
	slots   map[string]*quota.Slot
	evicted []string
	hits    []error
}

func newPool(limits quota.Limits) *pool {
	p := &pool{slots: map[string]*quota.Slot{}}
	p.Pool = quota.New(limits, func(limit error) { p.hits = append(p.hits, limit) })
	return p
}

// take returns the outcome of the last name.
func (p *pool) take(names ...string) (err error) {
	for _, name := range names {
		p.slots[name], err = p.Take(name[:1], 1, func() { p.evicted = append(p.evicted, name) })
	}
	return err
}

func TestAnOwnerPastItsShareIsRefusedUntilItReleases(t *testing.T) {
	p := newPool(quota.Limits{Total: 4, Each: 2})
	require.ErrorIs(t, p.take("a1", "a2", "a3"), quota.ErrOwnerFull)
	require.NoError(t, p.take("b1"))
	p.slots["a1"].Release()
	p.slots["a1"].Release()
	p.slots["a3"].Release()
	require.NoError(t, p.take("a4"))
	require.InDelta(t, 0.75, p.Usage(), 0)
	require.Empty(t, p.evicted)
	require.Equal(t, []error{quota.ErrOwnerFull}, p.hits)
}

func TestAFullPoolTakesFromWhoeverHoldsMostUntilTheyAreEven(t *testing.T) {
	p := newPool(quota.Limits{Total: 6})
	require.ErrorIs(t, p.take("b1", "a1", "a2", "a3", "a4", "a5", "a6"), quota.ErrFull)
	require.NoError(t, p.take("c1"))
	require.ErrorIs(t, p.take("c2", "c3"), quota.ErrFull)
	require.Equal(t, []string{"a1", "a2"}, p.evicted)
}

func TestWhatIsSafeIsNeverTakenBack(t *testing.T) {
	p := newPool(quota.Limits{Total: 4, Safe: 4})
	require.ErrorIs(t, p.take("a1", "a2", "a3", "a4", "b1"), quota.ErrFull)
	require.Empty(t, p.evicted)
}

func TestDropOldestLetsEveryNewcomerIn(t *testing.T) {
	p := newPool(quota.Limits{Total: 4, Each: 2, DropOldest: true})
	require.NoError(t, p.take("b1", "a1", "a2"))
	p.slots["a1"].Touch()
	require.NoError(t, p.take("a3", "c1", "d1", "e1"))
	require.Equal(t, []string{"a2", "a1", "b1"}, p.evicted, "its own oldest, then the largest owner's, then the oldest of equals")
	p.slots["a2"].Release()
	require.InDelta(t, 1, p.Usage(), 0)
}

func TestOnlyTheTotalHoldsAnUnlimitedOwner(t *testing.T) {
	p := newPool(quota.Limits{Total: 3, Each: 1})
	for _, want := range []error{nil, nil, nil, quota.ErrFull} {
		_, err := p.Take(quota.Unlimited("proxy"), 1, nil)
		require.Equal(t, want, err)
	}
}
