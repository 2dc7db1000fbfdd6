// Package mpp pays for HTTP requests with the Machine Payments Protocol's
// "Payment" authentication scheme, using Stripe payment tokens that the caller obtains.
//
//	transport, err := mpp.NewTransport(gate, &mpp.Options{Token: askStripe})
//	if err != nil {
//		return err
//	}
//	client := &http.Client{Transport: transport}
//	resp, err := client.Get("https://api.example.com/report") // pays if asked, within the gate's policy
//
// A purchase gets one token, which is sent once and never stored. [pay.StateOf]
// says of any error whether money moved, and [PurchaseOf] says so of a response.
// There is no chain to ask, so an unknown outcome stays reserved until the owner
// calls [pay.Gate.Resolve].
//
// [ParseChallenges], [Challenge.Credential] and [ParseReceipt] are the wire
// format alone, for any payment method. They keep no budget.
package mpp
