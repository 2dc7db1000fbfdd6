package pay

// RegisterOnce is [Gate.Register] unless name has a check already. It returns the
// check that name has, so that several users of one rail can share it.
func (g *Gate) RegisterOnce(name string, rail Rail) Rail {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.rails[name] == nil {
		g.rails[name] = rail
	}
	return g.rails[name]
}
