package lobby

import (
	"context"
	"sync/atomic"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

// storeMarks shows Redis's marks to account, which tells from them whether either store has lost data.
type storeMarks struct {
	marks   store.Marks
	account clusterv1.AccountServiceClient
	// changed is set when the lobby hears of something that the database keeps, such as a game's end.
	changed atomic.Bool
}

func (m *storeMarks) compare(ctx context.Context) error {
	err := m.marks.Exchange(ctx, func(request *clusterv1.CompareStoresRequest) (*clusterv1.CompareStoresResponse, error) {
		request.Changed = m.changed.Swap(false)
		response, err := m.account.CompareStores(ctx, request)
		if err != nil && status.Code(err) != codes.Unimplemented && request.Changed {
			m.changed.Store(true)
		}
		return response, err
	})
	if status.Code(err) == codes.Unimplemented { // account has yet to be upgraded
		return nil
	}
	return err
}
