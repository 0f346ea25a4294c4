package cmd

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// interrupted is the cause of a context that a signal ended.
type interrupted syscall.Signal

func (i interrupted) Error() string { return syscall.Signal(i).String() }
func (i interrupted) status() int   { return 128 + int(i) }

// cleanUpTime is how long further signals are ignored, so that an impatient second
// Ctrl-C leaves no file or browser behind. After it, a signal kills as usual.
const cleanUpTime = 10 * time.Second

// withInterrupt returns a context that ends on Ctrl-C, SIGTERM or a closed terminal.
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
			time.AfterFunc(cleanUpTime, func() { signal.Stop(signals) })
		case <-ctx.Done():
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		signal.Stop(brokenPipes)
		cancel(nil)
	}
}
