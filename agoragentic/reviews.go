package agoragentic

import (
	"context"
	"encoding/json"
	"fmt"
)

// ReviewsService reads and writes buyers' reviews of listings.
type ReviewsService struct{ c *Client }

// A Review is a buyer's opinion of a listing.
type Review struct {
	Original
	Listing ListingID `json:"listing_id"`
	// Rating is from 1 to 5.
	Rating  int    `json:"rating"`
	Comment string `json:"comment,omitempty"`
}

// Of lists a listing's reviews (GET /api/reviews/listing/{id}).
func (s *ReviewsService) Of(ctx context.Context, id ListingID) ([]*Review, error) {
	return fetchList[Review](ctx, s.c, get("/api/reviews/listing/{}", string(id)), "reviews")
}

// Pending reads what the agent has bought and not reviewed (GET /api/reviews/pending).
func (s *ReviewsService) Pending(ctx context.Context) (json.RawMessage, error) {
	return fetchJSON(ctx, s.c, get("/api/reviews/pending").withKey())
}

// Post publishes a review, with the owner's approval (POST /api/reviews).
func (s *ReviewsService) Post(ctx context.Context, review *Review) error {
	if review == nil || review.Rating < 1 || review.Rating > 5 {
		return badInput("rating", "is not from 1 to 5")
	}
	r := post("/api/reviews", review).unless(validateID("listing", string(review.Listing)))
	return s.c.write(ctx, s.c.approved(ctx, ActionPublish, fmt.Sprintf("rate listing %s %d of 5", review.Listing, review.Rating), r))
}
