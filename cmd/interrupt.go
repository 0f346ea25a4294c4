package cmd

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// interrupted is the cause of a context that a signal ended.
type interrupted syscall.Signal

func (i interrupted) Error() string { return syscall.Signal(i).String() }
func (i interrupted) status() int   { return 128 + int(i) }

// withInterrupt returns a context that ends on Ctrl-C, SIGTERM or a closed
// terminal. Further signals are ignored: every clean-up is brief, and cutting
// one short would leave a server or a browser behind.
func withInterrupt(parent context.Context) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(parent)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// Once asked for, SIGPIPE no longer kills: a write to a closed pipe just fails.
	brokenPipes := make(chan os.Signal, 1)
	signal.Notify(brokenPipes, syscall.SIGPIPE)
	go func() {
		select {
		case received := <-signals:
			number, _ := received.(syscall.Signal)
			cancel(interrupted(number))
		case <-ctx.Done():
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		signal.Stop(brokenPipes)
		cancel(nil)
	}
}
