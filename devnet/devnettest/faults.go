package devnettest

import "time"

// DropNextRequest is [devnet.Network.DropNextRequest].
func (n *Network) DropNextRequest(route string) { n.check(n.Network.DropNextRequest(route)) }

// DropNextResponse is [devnet.Network.DropNextResponse].
func (n *Network) DropNextResponse(route string) { n.check(n.Network.DropNextResponse(route)) }

// DelayNextRequest is [devnet.Network.DelayNextRequest].
func (n *Network) DelayNextRequest(route string, d time.Duration) {
	n.check(n.Network.DelayNextRequest(route, d))
}

// DelayNextResponse is [devnet.Network.DelayNextResponse].
func (n *Network) DelayNextResponse(route string, d time.Duration) {
	n.check(n.Network.DelayNextResponse(route, d))
}

// RefuseNext is [devnet.Network.RefuseNext].
func (n *Network) RefuseNext(route string, status int) { n.check(n.Network.RefuseNext(route, status)) }

// Outage is [devnet.Network.Outage].
func (n *Network) Outage(route string) { n.check(n.Network.Outage(route)) }

// FreezeAgoragenticAfterNext is [devnet.Network.FreezeAgoragenticAfterNext].
func (n *Network) FreezeAgoragenticAfterNext(route string) {
	n.check(n.Network.FreezeAgoragenticAfterNext(route))
}

// Mine is [devnet.Network.Mine].
func (n *Network) Mine(blocks uint64) { n.check(n.Network.Mine(blocks)) }

// SpikeFees is [devnet.Network.SpikeFees].
func (n *Network) SpikeFees(wei uint64) { n.check(n.Network.SpikeFees(wei)) }

// Reorg is [devnet.Network.Reorg].
func (n *Network) Reorg(blocks uint64) { n.check(n.Network.Reorg(blocks)) }

// ReorgAway is [devnet.Network.ReorgAway].
func (n *Network) ReorgAway(blocks uint64) { n.check(n.Network.ReorgAway(blocks)) }

// Lag is [devnet.Network.Lag].
func (n *Network) Lag(route string, blocks uint64) { n.check(n.Network.Lag(route, blocks)) }

// LimitLike is [devnet.Network.LimitLike].
func (n *Network) LimitLike(route, provider string) { n.check(n.Network.LimitLike(route, provider)) }

// LimitRate is [devnet.Network.LimitRate].
func (n *Network) LimitRate(route string, perSecond uint, style string) {
	n.check(n.Network.LimitRate(route, perSecond, style))
}

// check does not stop the goroutine, so that any may call a verb.
func (n *Network) check(err error) {
	if err != nil {
		n.t.Error(err)
	}
}
