package session

import "time"

// silence is how long a server keeps a simple request waiting before it is said not to answer.
const silence = 2 * time.Second

// checkPulse has the server shown as silent for as long as it keeps a simple request waiting.
// It follows a cancelled call, which a server that is blocked will not have heard.
func (s *Session) checkPulse(c *connection) {
	if c == nil {
		return
	}
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		_ = c.RefreshTools(s.life) // a refusal is a sign of life too
	}()
	setSilent := func(isSilent bool) {
		s.update(func(now *snapshot) {
			if now.connection == c && now.server.status == Ready {
				now.serverIsSilent = isSilent
			}
		})
	}
	select {
	case <-answered:
	case <-time.After(silence):
		setSilent(true)
		<-answered
		setSilent(false)
	}
}
