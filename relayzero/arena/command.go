package arena

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/souk/souk/command"
	"github.com/souk/souk/internal/textfile"
	"github.com/souk/souk/relayzero"
)

// Command returns a strategy that runs cmd once a turn. The command reads the game's
// rules and the [Position] as JSON, and prints its move.
func Command(game *Game, cmd *command.Command) Strategy { return commanded{game, cmd} }

type commanded struct {
	game *Game
	cmd  *command.Command
}

func (c commanded) Move(ctx context.Context, position *Position) (string, error) {
	question := struct {
		Game  relayzero.GameType `json:"game"`
		Rules string             `json:"rules"`
		*Position
		RawMatch json.RawMessage `json:"match,omitempty"`
	}{Game: c.game.Type, Rules: c.game.Rules, Position: position}
	if position.Match != nil {
		question.RawMatch = position.Match.Raw
	}
	input, err := json.Marshal(question)
	if err != nil {
		return "", err
	}
	output, err := c.cmd.Run(ctx, input)
	if err != nil {
		return "", err
	}
	move, err := textfile.Decode(output)
	return strings.TrimSpace(string(move)), err
}
