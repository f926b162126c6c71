package api_test

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// secretsIn finds secrets in any form in which a program would write them.
func secretsIn(text []byte, secrets map[string][]byte) (names []string) {
	for name, secret := range secrets {
		quoted := fmt.Sprintf("%q", secret)
		if slices.ContainsFunc([]string{
			string(secret), hex.EncodeToString(secret), base64.RawStdEncoding.EncodeToString(secret),
			base64.RawURLEncoding.EncodeToString(secret), fmt.Sprintf("%d", secret), quoted[1 : len(quoted)-1],
		}, func(form string) bool { return bytes.Contains(text, []byte(form)) }) {
			names = append(names, name)
		}
	}
	return names
}

// aboutPlay matches a card or a score, as a message or the engine would print it into a log or a metric's label.
var aboutPlay = regexp.MustCompile(`RANK_|SUIT_|\b[2-9TJQKA][CDSH]\b|(?i:\b(cards?|points|totals?|scores?|standings)\\?"?[=:])`)

var metricHelp = regexp.MustCompile(`(?m)^# HELP .*$`)

// requireDiscreet checks what an operator sees.
func requireDiscreet(t *testing.T, log, metrics string, secrets map[string][]byte, tableIDs ...string) {
	require.Empty(t, secretsIn([]byte(log+metrics), secrets))
	require.Empty(t, aboutPlay.FindAllString(log+metricHelp.ReplaceAllString(metrics, ""), -1))
	for _, id := range tableIDs {
		require.NotContains(t, metrics, id, "no number is about one table")
	}
}

func TestTheCallsThatNoSnoopMakesHaveNoRoomForASecret(t *testing.T) {
	t.Parallel()
	var check func(protoreflect.MessageDescriptor)
	check = func(message protoreflect.MessageDescriptor) {
		for i := range message.Fields().Len() {
			field := message.Fields().Get(i)
			require.False(t, tellsOfPlay(field) || field.Kind() == protoreflect.BytesKind && field.Name() != "commitments", field.FullName())
			if field.Message() != nil {
				check(field.Message())
			}
		}
	}
	skipped := slices.DeleteFunc(methods(false), func(m protoreflect.MethodDescriptor) bool { return !slices.Contains(disruptive, string(m.Name())) })
	require.Len(t, skipped, len(disruptive))
	for _, method := range skipped {
		check(method.Output())
	}
}
