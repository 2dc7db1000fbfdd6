package devnet

import (
	"context"
	"net/http"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/souk/souk/xmtp/xmtptest"
)

func (n *Network) startXMTP() (err error) {
	front := n.faults.FrontCalls(partXMTP)
	n.xmtp, err = xmtptest.Listen(&xmtptest.Options{Intercept: func(ctx context.Context, m xmtptest.Method, call func()) error {
		called := false
		answer := front(ctx, string(m), func() {
			call()
			called = true
			// It is counted after its effect, so that a bot which looks after the count finds it.
			if m == xmtptest.SendGroupMessages || m == xmtptest.SendWelcomeMessages || m == xmtptest.PublishIdentityUpdate {
				n.xmtpWrites.Add(1)
			}
		})
		switch {
		case answer == http.StatusOK && called:
			return nil
		case answer == http.StatusTooManyRequests:
			return status.Error(codes.ResourceExhausted, "rate limit exceeded")
		case answer >= http.StatusBadRequest && answer < http.StatusInternalServerError:
			return status.Error(codes.InvalidArgument, "refused as a fault")
		}
		return status.Error(codes.Unavailable, "the connection was reset")
	}})
	if err != nil {
		return err
	}
	n.parts, n.urls.XMTP = append(n.parts, n.xmtp), n.xmtp.URL()
	return nil
}

// XMTP returns the XMTP node.
func (n *Network) XMTP() *xmtptest.Node { return n.xmtp }

// BreakStreams ends the open XMTP subscriptions.
func (n *Network) BreakStreams() { n.strikeStreams(BrokenStream, n.xmtp.BreakStreams) }

// SilenceStreams makes the open XMTP subscriptions deliver nothing more, until their clients notice.
func (n *Network) SilenceStreams() { n.strikeStreams(SilentStream, n.xmtp.SilenceStreams) }

func (n *Network) strikeStreams(kind string, strike func()) {
	if n.xmtp.Streams() > 0 {
		n.faults.Count(kind)
	}
	strike()
}

// CutOver acts as if XMTP had moved to its decentralised protocol, until [Network.Heal].
func (n *Network) CutOver() { n.xmtp.CutOver() }
