package gateway

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"slices"

	"github.com/corazones-online/corazones/internal/auth"
)

// publishKeys serves the signing keys as a JSON Web Key Set (RFC 8037), so that anybody can check a token.
func publishKeys(trust *auth.Trust) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		keys, set := trust.Keys(), []map[string]string{}
		for _, id := range slices.Sorted(maps.Keys(keys)) {
			set = append(set, map[string]string{
				"kid": id, "kty": "OKP", "crv": "Ed25519", "alg": "EdDSA", "use": "sig",
				"x": base64.RawURLEncoding.EncodeToString(keys[id]),
			})
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-cache")
		_ = json.NewEncoder(w).Encode(map[string]any{"keys": set})
	}
}
