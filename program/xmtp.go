package program

import (
	"context"
	"errors"
	"time"

	"github.com/souk/souk"
	"github.com/souk/souk/xmtp"
)

// joinTimeout keeps a node that never answers from delaying a bot's start.
const joinTimeout = 20 * time.Second

// WithXMTP joins XMTP before bot runs, so that it takes on no task that it could not talk about.
//
// What only the owner can mend, such as a lost sealing key or a second bot on a SQLite store, ends the
// program. An outage does not, since open tasks have deadlines: the agent joins once it can.
func WithXMTP(bot Bot) Bot {
	return func(ctx context.Context, agent *souk.Agent) error {
		joining, cancel := context.WithTimeout(ctx, joinTimeout)
		err := agent.JoinXMTP(joining)
		cancel()
		switch {
		case err == nil:
		case ctx.Err() != nil, ExitCode(err) == ExitUsage,
			errors.Is(err, xmtp.ErrInUse), errors.Is(err, xmtp.ErrRevoked), errors.Is(err, xmtp.ErrTooManyInstallations):
			return err
		default:
			agent.Logger.WarnContext(ctx, "starting without XMTP; still trying", "error", err)
		}
		return bot(ctx, agent)
	}
}
