package roles

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/settlement/money"
)

const (
	// maxParts bounds the gas, since each part is paid by a transaction.
	maxParts       = 200
	maxShare       = 10_000
	maxTitleLength = 64
)

// Schedule splits a task into parts, each of which is delivered, checked and paid
// before the next begins. Set Milestones, or Every and Periods. The zero schedule has one part.
type Schedule struct {
	Milestones []Milestone `json:"milestones,omitempty"`
	// Periods equal parts fall due one by one, Every so long from the claim: an hour
	// for hourly pay, or as little as a minute for a stream. None is paid before its time.
	Every   time.Duration `json:"every,omitempty"`
	Periods int           `json:"periods,omitempty"`
}

// Milestone is one part of a [Schedule].
type Milestone struct {
	// Title has up to 64 bytes; describe the work in the scope.
	Title string `json:"title"`
	// Share is its weight among the milestones, from 1 to 10,000.
	Share int `json:"share"`
}

// Part is what one delivery is for.
type Part struct {
	// Index counts from zero.
	Index int
	// Title is a milestone's.
	Title string
	// UpTo is the total that has been released once this part is paid.
	UpTo money.Amount
	// Due is when a period ends, and zero for any other part.
	Due time.Time
}

func (s Schedule) count() int { return max(1, len(s.Milestones), s.Periods) }

func (s Schedule) validate(duration time.Duration) error {
	timed := s.Every != 0 || s.Periods != 0
	switch {
	case s.count() > maxParts:
		return fmt.Errorf("the schedule has %d parts; give at most %d", s.count(), maxParts)
	case timed && (len(s.Milestones) > 0 || s.Periods < 1 || s.Every < time.Minute):
		return errors.New("give a schedule either Milestones, or both Periods and an Every of at least a minute")
	case timed && s.Every > (duration-margin)/time.Duration(s.Periods):
		return fmt.Errorf("%d periods of %s must end two hours before the deadline; give a longer Duration", s.Periods, s.Every)
	case slices.ContainsFunc(s.Milestones, func(m Milestone) bool { return m.Share < 1 || m.Share > maxShare || len(m.Title) > maxTitleLength }):
		return fmt.Errorf("each milestone needs a Share of 1 to %d, and a Title of at most %d bytes", maxShare, maxTitleLength)
	}
	return nil
}

// parts rounds down, so that the last part takes what is left.
func (s Schedule) parts(t *azzle.Task) []Part {
	parts, shares, sum := make([]Part, s.count()), make([]int64, s.count()), int64(0)
	for i := range parts {
		share := 1
		if i < len(s.Milestones) {
			parts[i].Title, share = s.Milestones[i].Title, s.Milestones[i].Share
		}
		if s.Every > 0 {
			claimed := t.FundingDeadline.Add(-azzle.FundingWindow)
			parts[i].Due = claimed.Add(time.Duration(i+1) * s.Every)
		}
		sum += int64(share)
		parts[i].Index, shares[i] = i, sum
	}
	for i := range parts {
		units := t.Total.Units()
		parts[i].UpTo = t.Total.Asset().Units(units.Quo(units.Mul(units, big.NewInt(shares[i])), big.NewInt(sum)))
	}
	return parts
}

func (v *view) parts() []Part {
	if v.v1 != nil {
		return v.partsV1()
	}
	return v.Agreement.schedule().parts(v.Task)
}

// milestoneEnd returns the total that a V1 milestone's index stands for. Any other stands for the whole.
func (v *view) milestoneEnd(index int64) money.Amount {
	if parts := v.parts(); v.v1 != nil && index >= 0 && index < int64(len(parts)) {
		return parts[index].UpTo
	}
	return v.Total
}

// partAfter returns the first part that paid does not cover, or else the last.
func (v *view) partAfter(paid money.Amount) Part {
	parts := v.parts()
	if i := slices.IndexFunc(parts, func(p Part) bool { return p.UpTo.Cmp(paid) > 0 }); i >= 0 {
		return parts[i]
	}
	return parts[len(parts)-1]
}

// partUpTo returns the part that ends at a total. One that ends at no part's is taken for the whole.
func (v *view) partUpTo(total money.Amount) Part {
	for _, part := range v.parts() {
		if part.UpTo.Equal(total) {
			return part
		}
	}
	return v.partAfter(v.Total)
}
