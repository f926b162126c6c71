// Package aside keeps the stacks of long-lived goroutines small.
//
// Go grows a stack to fit the deepest call that its goroutine has made, and seldom shrinks it again. A stream
// that has once called Redis or another role would keep 16 KiB, where waiting and sending need 8.
package aside

import (
	"fmt"
	"runtime/debug"
)

// Run calls work on a goroutine of its own, and waits for it. A panic there becomes the caller's.
func Run[T any](work func() (T, error)) (result T, err error) {
	panicked := make(chan string)
	go func() {
		defer close(panicked)
		defer func() {
			if cause := recover(); cause != nil {
				panicked <- fmt.Sprintf("%v\n%s", cause, debug.Stack())
			}
		}()
		result, err = work()
	}()
	if cause, ok := <-panicked; ok {
		panic(cause)
	}
	return result, err
}
