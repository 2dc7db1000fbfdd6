package agserver

import (
	"slices"

	"github.com/google/uuid"
)

type review struct {
	id      string
	author  *agent
	listing *listing
	rating  int
	comment string
}

func (r review) view() object {
	return object{"id": r.id, "listing_id": r.listing.ID, "reviewer_id": r.author.id, "rating": r.rating, "comment": r.comment}
}

func (s *Server) addReview(c *call) (any, error) {
	var in struct {
		ListingID string `json:"listing_id"`
		Rating    int
		Comment   string
	}
	if err := c.decode(&in); err != nil {
		return nil, err
	}
	if in.Rating < 1 || in.Rating > 5 {
		return nil, badRequest("rating must be from 1 to 5.")
	}
	l, err := s.listingFor(c.agent, in.ListingID)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(c.agent.bought, func(inv *invocation) bool { return inv.listing == l }) {
		return nil, forbidden("Only a buyer of a listing can review it.")
	}
	added := review{uuid.NewString(), c.agent, l, in.Rating, in.Comment}
	s.reviews = append(slices.DeleteFunc(s.reviews, func(r review) bool { return r.author == c.agent && r.listing == l }), added)
	return created(merged(added.view(), object{"success": true}))
}

func (s *Server) listReviews(c *call) (any, error) {
	l, err := s.listingFor(c.agent, c.PathValue("id"))
	if err != nil {
		return nil, err
	}
	found := where(s.reviews, func(r review) bool { return r.listing == l })
	return object{"listing_id": l.ID, "total_reviews": len(found), "reviews": views(found, review.view)}, nil
}

func (s *Server) pendingReviews(c *call) (any, error) {
	seen := map[*listing]bool{}
	for _, r := range s.reviews {
		seen[r.listing] = seen[r.listing] || r.author == c.agent
	}
	pending := []object{}
	for _, inv := range c.agent.bought {
		if !seen[inv.listing] {
			seen[inv.listing] = true
			pending = append(pending, object{"listing_id": inv.listing.ID, "name": inv.listing.Name, "invocation_id": inv.id})
		}
	}
	return object{"pending": pending, "count": len(pending)}, nil
}
