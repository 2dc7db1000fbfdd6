package doctor

import (
	"context"
	"errors"
	"iter"
	"net/http"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/relayzero"
)

// sampleSize is within the first page of every list.
const sampleSize = 20

func sample[T any](rows iter.Seq2[T, error]) (first []T, err error) {
	for row, err := range rows {
		if err != nil {
			return nil, err
		}
		if first = append(first, row); len(first) == sampleSize {
			break
		}
	}
	return first, nil
}

const driftRemedy = "spend nothing there yet: the platform no longer answers as this version of Souk expects, so upgrade Souk or report it"

// badReply is [sheet.failed] for a call to an HTTP platform, whose URL is in the given setting.
func (s *sheet) badReply(name, setting string, err error) bool {
	_, unusable := errors.AsType[*relayzero.ReplyError](err)
	_, alsoUnusable := errors.AsType[*agoragentic.ReplyError](err)
	switch {
	case unusable || alsoUnusable:
		s.fail(name, "the reply has drifted: "+err.Error(), driftRemedy)
	case errors.Is(err, relayzero.ErrNotFound), errors.Is(err, agoragentic.ErrNotFound):
		s.failed(name, err, "check "+setting+"; if it is right, "+driftRemedy)
	default:
		s.failed(name, err, "check "+setting+" and this machine's network, or try again later")
	}
	return err != nil
}

// checkServerClock says nothing of a server that fails, since that has a check of its own.
func (e *exam) checkServerClock(ctx context.Context, s *sheet, platform, url string) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return
	}
	resp, err := httpx.NewClient(nil).Do(req)
	if err != nil {
		return
	}
	defer resp.Body.Close()
	if theirs, err := http.ParseTime(resp.Header.Get("Date")); err == nil {
		e.checkClock(s, platform+"'s", theirs, setClock)
	}
}
