package mpp_test

import (
	"fmt"
	"log"
	"net/http"

	"github.com/souk/souk/settlement/mpp"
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
