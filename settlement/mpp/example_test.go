package mpp_test

import (
	"context"
	"fmt"
	"log"
	"net/http"

	"github.com/souk/souk/settlement/mpp"
	"github.com/souk/souk/settlement/pay"
)

func ExampleParseChallenges() {
	header := http.Header{}
	header.Set("WWW-Authenticate", `Payment id="c1", realm="shop", method="stripe", intent="charge", request="eyJhbW91bnQiOiI2MCJ9"`)
	challenges, err := mpp.ParseChallenges(header)
	if err != nil {
		log.Fatal(err)
	}
	var terms struct{ Amount string }
	err = challenges[0].DecodeRequest(&terms)
	fmt.Println(challenges[0].Method, terms.Amount, err)
	// Output: stripe 60 <nil>
}

func ExampleNewTransport() {
	var gate *pay.Gate
	var askStripe func(context.Context, mpp.Charge) (string, error) // yours
	ctx, url := context.Background(), "https://api.example.com/report"

	client := &http.Client{Transport: must(mpp.NewTransport(gate, &mpp.Options{Token: askStripe}))}
	resp, err := client.Do(must(http.NewRequestWithContext(mpp.WithKey(ctx, "report-2027-01"), http.MethodGet, url, nil)))
	if err != nil {
		log.Fatal(err)
	}
	defer resp.Body.Close()
	fmt.Println(mpp.PurchaseOf(resp))
}
