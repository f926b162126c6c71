package rpc

import "context"

// Abortable is the step that lets later ones end a call from outside. Abort on their Exchange also ends the
// call's context, so it stops the handler whether that waits for an event or for the client.
func Abortable(m Method) Handler {
	return func(parent context.Context, x Exchange) error {
		ctx, cancel := context.WithCancelCause(parent)
		defer cancel(nil)
		err := m.Serve(ctx, &abortable{x, cancel})
		// A unary call that has succeeded stands. A stream that was cut short must not look complete.
		if (err != nil || m.Streaming) && ctx.Err() != nil && parent.Err() == nil {
			return context.Cause(ctx)
		}
		return err
	}
}

type abortable struct {
	Exchange
	cancel context.CancelCauseFunc
}

func (x *abortable) Abort(refusal error) {
	x.cancel(refusal)
	x.Exchange.Abort(refusal)
}
