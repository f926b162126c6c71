// Package bench measures real processes under corazones load. Each benchmark is one run of fixed
// length, so give -benchtime 1x, and an idle machine.
package bench
