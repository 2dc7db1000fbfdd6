// Package ap2 presents an AP2 mandate to the one service that it is meant for.
//
//	transport, err := ap2.NewTransport("https://api.example.com", mandate, nil)
//	if err != nil {
//		return err
//	}
//	client := &http.Client{Transport: transport}
//
// The mandate goes unchanged in "Authorization: AP2 …", which is RelayZero's
// convention and no part of AP2 itself. This package neither makes nor reads
// mandates. A mandate authorises spending and pays nothing, so it does not pass the gate.
package ap2
