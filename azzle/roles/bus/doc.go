// Package bus is a transport for the roles that keeps its messages in memory. It
// is for tests: it takes each endpoint's word for its address.
//
//	messages := bus.New()
//	worker, err := roles.NewWorker(client, messages.Endpoint(client.Address()), funcs, nil)
package bus
