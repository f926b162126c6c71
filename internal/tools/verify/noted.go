package verify

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"
)

// Noted is bytes that a player wrote down. Short text can be both hex and base64, so it keeps each reading.
type Noted [][]byte

// ParseNoted reads hex, or the base64 that JSON shows, with any quotes and spaces. It returns the readings
// whose length is within the bounds, and so none if the text will not do.
func ParseNoted(text string, minBytes, maxBytes int) (noted Noted) {
	text = strings.Trim(strings.Join(strings.Fields(text), ""), `"',`)
	add := func(reading []byte, err error) {
		if err == nil && len(reading) >= minBytes && len(reading) <= maxBytes {
			noted = append(noted, reading)
		}
	}
	add(hex.DecodeString(strings.ReplaceAll(strings.TrimPrefix(strings.ToLower(text), "0x"), ":", "")))
	add(base64.RawStdEncoding.DecodeString(strings.NewReplacer("=", "", "-", "+", "_", "/").Replace(text)))
	return noted
}

// Is reports whether these are the bytes that were noted.
func (n Noted) Is(value []byte) bool {
	return slices.ContainsFunc(n, func(reading []byte) bool { return bytes.Equal(reading, value) })
}
