package domain

import "time"

// The tests' certificates may last only seconds.
func init() { checkInterval = 200 * time.Millisecond }
