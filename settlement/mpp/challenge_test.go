package mpp_test

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/souk/souk/internal/vectors"
	"github.com/souk/souk/settlement/mpp"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(values ...string) ([]mpp.Challenge, error) {
	return mpp.ParseChallenges(http.Header{"Www-Authenticate": values})
}

func object(text []byte) map[string]any {
	var o map[string]any
	must(0, json.Unmarshal(text, &o))
	return o
}

func decodeCredential(value string) []byte {
	return must(base64.RawURLEncoding.DecodeString(strings.TrimPrefix(value, "Payment ")))
}

func TestVectors(t *testing.T) {
	var file struct {
		Cases []struct {
			Name                string
			Authenticate        string `json:"www_authenticate"`
			ReceiptHeader       string `json:"payment_receipt"`
			Challenges          []map[string]any
			Payload, Credential map[string]any
			Receipt             mpp.Receipt
		}
	}
	vectors.Load(t, "x402/mpp.json", &file)
	if len(file.Cases) == 0 {
		t.Fatal("no cases")
	}
	for _, tc := range file.Cases {
		t.Run(tc.Name, func(t *testing.T) {
			challenges := must(parse(tc.Authenticate))
			var got []map[string]any
			for _, c := range challenges {
				fields := object(must(json.Marshal(c)))
				var request any
				must(0, c.DecodeRequest(&request))
				fields["request"] = request
				got = append(got, fields)
			}
			if diff := cmp.Diff(tc.Challenges, got); diff != "" {
				t.Fatal(diff)
			}
			_, value, err := challenges[len(challenges)-1].Credential(tc.Payload)
			if diff := cmp.Diff(tc.Credential, object(decodeCredential(value))); err != nil || diff != "" || !strings.HasPrefix(value, "Payment ") {
				t.Error(err, diff)
			}
			if receipt, ok := mpp.ParseReceipt(http.Header{"Payment-Receipt": {tc.ReceiptHeader}}); !ok || receipt != tc.Receipt {
				t.Errorf("receipt %+v", receipt)
			}
		})
	}
}

const sound = `Payment id="a", realm="r", method="m", intent="i", request="e30"`

func TestParsingIsLenient(t *testing.T) {
	want := []mpp.Challenge{{ID: "a", Realm: "r", Method: "m", Intent: "i", Request: "e30"}}
	for _, values := range [][]string{
		{"payment  ID = a ,, Realm=r,\tmethod=m,intent=i,request=e30,"},
		{sound + `, colour="red, Payment id=\"b\""`},
		{"Negotiate abc==, Basic, " + sound + `, Bearer realm="x"`},
		{`Payment id="", realm="r", ` + sound},
		{`Payment id="never closed`, sound},
		{"Negotiate " + strings.Repeat("a", 1<<17), sound},
	} {
		if got, err := parse(values...); err != nil || !cmp.Equal(got, want) {
			t.Errorf("%.80q gave %+v, %v", values, got, err)
		}
	}
	if got, err := parse(`Bearer realm="Payment id=a"`); got != nil || err != nil {
		t.Errorf("another scheme gave %+v, %v", got, err)
	}
}

func TestBadChallenges(t *testing.T) {
	for want, value := range map[string]string{
		"id is missing": strings.Replace(sound, `"a"`, `""`, 1),
		"twice":         sound + `, request="e30"`,
		"name=":         sound + `, description="never closed`,
		"request":       strings.Replace(sound, "e30", "!!", 1),
		"expires":       sound + `, expires="soon"`,
		"neither":       sound + `, header="Cookie"`,
		"UTF-8":         sound + ", opaque=\"\xff\"",
		"65536 bytes":   sound + `, description="` + strings.Repeat("a", 1<<16) + `"`,
		"limit is 64":   strings.Repeat(sound+", ", 65),
	} {
		if _, err := parse(value); !errors.Is(err, mpp.ErrBadChallenge) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzParseChallenges(f *testing.F) {
	f.Add(sound + `, description="a, \"b\" \\", expires=2030-01-01T00:00:00Z, header="Payment-Authorization"`)
	f.Add("Bearer abc==, " + sound + ", " + sound)
	f.Fuzz(func(t *testing.T, value string) {
		challenges, _ := parse(value)
		for _, c := range challenges {
			_, credential, err := c.Credential(nil)
			var echo struct{ Challenge mpp.Challenge }
			if err != nil || json.Unmarshal(decodeCredential(credential), &echo) != nil || echo.Challenge != c || c.ID == "" {
				t.Errorf("%+v is echoed as %+v, %v", c, echo, err)
			}
		}
	})
}
