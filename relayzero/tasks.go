package relayzero

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/souk/souk/settlement/money"
)

// TasksService creates tasks. No route after that is documented: use [Client.Do], or a job.
type TasksService struct{ client *Client }

// TaskParams describe a task. Creator, Title and MaxSpend are required.
type TaskParams struct {
	Creator     AgentID   `json:"creator_agent_id"`
	Title       string    `json:"title"`
	Description string    `json:"description,omitempty"`
	Type        string    `json:"task_type,omitempty"`
	MaxSpend    money.USD `json:"max_spend_usdc"`
	// Key is as [JobParams.Key].
	Key string `json:"-"`
}

func (p *TaskParams) validate() error {
	return cmp.Or(p.Creator.Validate(), required("title", p.Title), positive("max spend", p.MaxSpend))
}

// Create posts a task (POST /v1/tasks) and returns the reply, which is undocumented.
// MaxSpend passes the gate as a job's budget does; see [JobsService.Create].
func (s *TasksService) Create(ctx context.Context, params *TaskParams) (json.RawMessage, error) {
	if params == nil {
		return nil, errNoParams
	}
	return s.client.Do(ctx, fixed("POST /v1/tasks").signed().withParams(params).committing(params.MaxSpend, params.Key))
}
