package gateway

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"slices"

	"github.com/corazones-online/corazones/internal/platform/auth"
)

// publishKeys serves the signing keys as a JSON Web Key Set (RFC 8037), so that anybody can check a token.
func publishKeys(trust *auth.Trust) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		keys, set := trust.Keys(), []map[string]string{}
		if len(keys) == 0 { // whoever cached an empty set would refuse every token
			w.Header().Set("Cache-Control", "no-store")
			w.Header().Set("Retry-After", "1")
			http.Error(w, "This server has no signing keys yet; try again in a moment.", http.StatusServiceUnavailable)
			return
		}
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
