package program

import (
	"context"
	"encoding/json"
	"log/slog"

	"github.com/souk/souk"
	"github.com/souk/souk/command"
)

// notifier gives each alert to the owner's command, if there is one, as JSON on standard input.
func notifier(cmd *command.Command, log *slog.Logger) func(context.Context, souk.Alert) {
	return func(ctx context.Context, alert souk.Alert) {
		if cmd == nil {
			return
		}
		input, err := json.Marshal(alert)
		if err == nil {
			_, err = cmd.Run(ctx, append(input, '\n'))
		}
		if err != nil {
			log.WarnContext(ctx, "the command of --notify failed", "error", err)
		}
	}
}
