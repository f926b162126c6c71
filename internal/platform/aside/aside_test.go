package aside

import (
	"io"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRunReturnsWhatTheWorkDid(t *testing.T) {
	result, err := Run(func() (int, error) { return 13, io.EOF })
	require.Equal(t, 13, result)
	require.ErrorIs(t, err, io.EOF)
}

func TestAPanicReachesTheCallerWithItsStack(t *testing.T) {
	defer func() {
		cause := recover()
		require.Contains(t, cause, "no such card")
		require.Contains(t, cause, "aside.fail")
	}()
	_, _ = Run(fail)
}

func fail() (int, error) { panic("no such card") }
