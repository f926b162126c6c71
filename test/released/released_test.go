package released_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/test/released"
)

func TestOnlyALostLineIsABreak(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "lines.txt")
	require.NoError(t, os.WriteFile(path, []byte("--old\r\n--older\r\n"), 0o600))
	baseline := released.Baseline(path)
	require.NoError(t, baseline.Lost(t, []string{"--new", "--older", "--old"}))
	require.ErrorContains(t, baseline.Lost(t, []string{"--new", "--older"}), ":\n--old")
}
