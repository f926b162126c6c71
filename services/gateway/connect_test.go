package gateway

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/rpc"
)

type deadlineRecorder struct {
	*httptest.ResponseRecorder
	deadline time.Time
}

func (r *deadlineRecorder) SetReadDeadline(deadline time.Time) error {
	r.deadline = deadline
	return nil
}

func TestOnlyABodyGetsAReadDeadline(t *testing.T) {
	t.Parallel()
	m := rpc.Method{
		Service: "corazones.lobby.v1.LobbyService", Name: "ListRooms",
		Serve: func(context.Context, rpc.Exchange) error { return rpc.ErrMalformed },
	}
	for _, body := range []string{"", "{}"} {
		request := httptest.NewRequest(http.MethodPost, m.Path(), strings.NewReader(body))
		request.Header.Set("Content-Type", "application/json")
		w := &deadlineRecorder{ResponseRecorder: httptest.NewRecorder()}
		connectHandler(m).ServeHTTP(w, request)
		require.Equal(t, body == "", w.deadline.IsZero(), body)
	}
}
