package refusal_test

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

func TestRefusalSurvivesTheWireAndWrapping(t *testing.T) {
	sent := refusal.RateLimited.New("Wait %d s.", 3).With(map[string]string{"limit": "chat"}).RetryAfter(3 * time.Second)
	received := status.FromProto(status.Convert(sent).Proto())

	require.Equal(t, codes.ResourceExhausted, received.Code())
	require.Equal(t, "Wait 3 s.", received.Message())
	require.Equal(t, "chat", refusal.Info(received.Err()).GetMetadata()["limit"])
	require.Equal(t, 3*time.Second, received.Details()[1].(*errdetails.RetryInfo).GetRetryDelay().AsDuration())
	require.True(t, refusal.RateLimited.Matches(fmt.Errorf("chat: %w", received.Err())))
	require.False(t, refusal.BadToken.Matches(received.Err()))
	require.False(t, refusal.RateLimited.Matches(errors.New("RATE_LIMITED")))
	require.False(t, refusal.RateLimited.Matches(nil))
}

func TestTheManualListsEveryReasonWithItsCode(t *testing.T) {
	pairs := func(path, pattern string) (found []string) {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(text), -1) {
			found = append(found, m[1]+" "+strings.ToUpper(strings.ReplaceAll(m[2], "_", "")))
		}
		require.NotEmpty(t, found)
		return found
	}
	require.ElementsMatch(t,
		pairs("reasons.go", `Reason\{"(\w+)", codes\.(\w+)\}`),
		pairs("../../../docs/errors.md", "(?m)^\\| `(\\w+)` \\| `(\\w+)` \\|"))
}
