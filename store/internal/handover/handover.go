package handover

const (
	// ID tells a source from all others.
	ID = "store id"
	// Incoming shuts a target until its source is retired. It holds the name of the copy.
	Incoming = "incoming copy"
	// Retired shuts a source for good. It holds the name of the copy that replaced it.
	Retired = "retired by copy"
	// Arrived takes the place of Incoming once the copy is complete.
	Arrived = "made by copy"
)
