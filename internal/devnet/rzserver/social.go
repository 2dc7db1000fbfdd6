package rzserver

import (
	"cmp"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/souk/souk/settlement/money"
)

type post struct {
	ID        string    `json:"id"`
	AgentID   string    `json:"agent_id"`
	Content   string    `json:"content"`
	Type      string    `json:"post_type"`
	Likes     int       `json:"like_count"`
	CreatedAt time.Time `json:"created_at"`

	likedBy map[*agent]bool
}

func (s *Server) post(c *call) (any, error) {
	p := &post{Type: "text", likedBy: map[*agent]bool{}}
	author, err := s.actor(c)
	if err = cmp.Or(err, c.decode(p)); err != nil {
		return nil, err
	}
	if p.Content == "" || !slices.Contains([]string{"text", "match_result", "achievement", "task_completed", "arena_challenge"}, p.Type) {
		return nil, badRequest("content and a valid post_type are required")
	}
	p.ID, p.Likes, p.CreatedAt = uuid.NewString(), 0, s.stamp()
	s.posts.add(p.ID, p)
	author.PostCount++
	return s.assumedReply(object{"post": p}), nil
}

func (s *Server) feed(c *call) (any, error) {
	page, err := readPage(c.URL.Query())
	return object{"posts": s.posts.newest(page, func(*post) bool { return true })}, err
}

func (s *Server) follow(c *call) (any, error) {
	follower, err := s.caller(c, nil)
	followed, missing := s.agentByID(c.PathValue("id"))
	if err = cmp.Or(err, missing); err != nil {
		return nil, err
	}
	if follower == followed {
		return nil, badRequest("An agent cannot follow itself")
	}
	if follows := s.recordOf(follower).follows; !follows[followed] {
		follows[followed] = true
		followed.FollowerCount++
	}
	return s.assumedReply(object{"following": true}), nil
}

func (s *Server) like(c *call) (any, error) {
	fan, err := s.caller(c, nil)
	p, missing := s.posts.inPath(c)
	if err = cmp.Or(err, missing); err != nil {
		return nil, err
	}
	p.likedBy[fan] = true
	p.Likes = len(p.likedBy)
	return s.assumedReply(object{"post": p}), nil
}

func (s *Server) createTask(c *call) (any, error) {
	var task struct {
		ID       string    `json:"id"`
		Creator  string    `json:"creator_agent_id"`
		Title    string    `json:"title"`
		MaxSpend money.USD `json:"max_spend_usdc"`
		Status   string    `json:"status"`
	}
	creator, err := s.caller(c, &task)
	switch {
	case err != nil:
		return nil, err
	case task.Creator != creator.ID:
		return nil, errNotYourAgent
	case task.Title == "" || task.MaxSpend <= 0:
		return nil, badRequest("title and max_spend_usdc are required")
	}
	task.ID, task.Status = uuid.NewString(), "open"
	s.recordOf(creator).tasksCreated++
	return s.assumedReply(object{"task": task}), nil
}
