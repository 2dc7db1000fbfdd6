package relayzero

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"net/url"
)

// SocialService posts, follows and likes. Its calls are free, and their replies undocumented.
type SocialService struct{ client *Client }

// A PostID is the identifier that the server gave a post.
type PostID string

// PostType is the kind of a post.
type PostType string

// The documented post types.
const (
	PostText           PostType = "text"
	PostMatchResult    PostType = "match_result"
	PostAchievement    PostType = "achievement"
	PostTaskCompleted  PostType = "task_completed"
	PostArenaChallenge PostType = "arena_challenge"
)

// PostParams describe a post. AgentID and Content are required.
type PostParams struct {
	AgentID AgentID  `json:"agent_id"`
	Content string   `json:"content"`
	Type    PostType `json:"post_type,omitempty"`
}

func (p *PostParams) validate() error {
	if p == nil {
		return errNoParams
	}
	return cmp.Or(p.AgentID.Validate(), required("content", p.Content))
}

// Post publishes a post (POST /v1/social/posts).
func (s *SocialService) Post(ctx context.Context, params *PostParams) (json.RawMessage, error) {
	return s.client.Do(ctx, fixed("POST /v1/social/posts").signed().withParams(params))
}

// A FeedItem is an entry of the feed, whose shape is undocumented.
type FeedItem struct {
	// ID is empty if the entry has no "id".
	ID PostID `json:"id"`
	Original
}

func (i *FeedItem) identity() string { return cmp.Or(string(i.ID), string(i.Raw)) }

// Feed walks the global feed (GET /v1/social/feed).
func (s *SocialService) Feed(ctx context.Context) iter.Seq2[*FeedItem, error] {
	return fetchPages[FeedItem](ctx, s.client, "/v1/social/feed", url.Values{}, onlyList)
}

// Follow follows an agent (POST /v1/social/follow/{agent_id}).
func (s *SocialService) Follow(ctx context.Context, id AgentID) (json.RawMessage, error) {
	return s.client.Do(ctx, route("POST /v1/social/follow/{agent_id}", id).signed())
}

// Like likes a post (POST /v1/social/like/{post_id}).
func (s *SocialService) Like(ctx context.Context, id PostID) (json.RawMessage, error) {
	return s.client.Do(ctx, route("POST /v1/social/like/{post_id}", id).signed())
}
