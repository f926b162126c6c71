package auth

import clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"

// Learn takes one message of account's without a stream.
func (t *Trust) Learn(news *clusterv1.WatchTrustResponse) { t.apply(news) }

// Remembered is how many tokens need no second check of their signature.
func (t *Trust) Remembered() int { return t.verified.Len() }
