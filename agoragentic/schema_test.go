package agoragentic_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/souk/souk/agoragentic"
)

// orderAgainst orders free work from a listing with the given schema, and says whether it was sent.
func orderAgainst(t *testing.T, schema, input string) (sent bool, err error) {
	c := clientOf(func(w http.ResponseWriter, r *http.Request) {
		sent = sent || r.URL.Path == "/api/execute"
		fmt.Fprintf(w, `{"providers":[{"id":"a"}],"id":"a","price_per_unit":0,"status":"success","output":1,"input_schema":%s}`, schema)
	})
	_, err = c.Buy(t.Context(), &agoragentic.Order{Task: "task", Input: json.RawMessage(input)})
	return sent, err
}

func TestInputThatFailsTheSchemaIsRefusedBeforePaying(t *testing.T) {
	s := newShop(t)
	order := summary()
	order.Input = map[string]int{"text": 7}
	if misfit := errorAs[*agoragentic.SchemaError](t, errorOf(s.Buy(t.Context(), order))); misfit.At != "/text" {
		t.Errorf("got %v, want it to name /text", misfit)
	}
	s.wantRequests(quoteRoute, 0)
	s.wantNothingBought()

	for _, c := range []struct{ schema, fits, misfit string }{
		{`{"$defs":{"n":{"type":"integer"}},"properties":{"a":{"$ref":"#/$defs/n"}}}`, `{"a":1}`, `{"a":1.5}`},
		{`{"properties":{"a":{"items":[{"type":"string"}]}}}`, `{"a":["x",1]}`, `{"a":[1]}`},
		{`{"$schema":"http://json-schema.org/draft-07/schema#","required":["a"]}`, `{"a":1}`, `{}`},
		{`"{\"required\":[\"a\"]}"`, `{"a":1}`, `{}`},
		{`{"properties":{"a":{"maximum":9007199254740992}}}`, `{"a":9007199254740992}`, `{"a":9007199254740993}`},
		{`{"properties":{"a":{"type":"string"}}}`, `{"a":1,"a":"x"}`, `{"a":"x","a":1}`},
		{`{"properties":{"a":{"items":{"type":"integer"}}}}`, `{"a":[` + strings.Repeat("1,", 60_000) + `1]}`, `{"a":[""]}`},
	} {
		if sent, err := orderAgainst(t, c.schema, c.fits); !sent || err != nil {
			t.Errorf("%s refused %.40s: %v", c.schema, c.fits, err)
		}
		sent, err := orderAgainst(t, c.schema, c.misfit)
		if wantType[*agoragentic.SchemaError](t, err); sent {
			t.Errorf("%s let %s through", c.schema, c.misfit)
		}
	}
}

func TestASchemaCannotFetchReadOrStall(t *testing.T) {
	s := newShop(t)
	file := filepath.Join(t.TempDir(), "schema.json")
	check(os.WriteFile(file, []byte(`{}`), 0o600))
	var fanOut strings.Builder
	for i := range 50 {
		fmt.Fprintf(&fanOut, `"%d":{"allOf":[{"$ref":"#/$defs/%d"},{"$ref":"#/$defs/%[2]d"}]},`, i, i+1)
	}
	schemas := []string{
		`{"$ref":"#"}`, `{"$ref":"#/$defs/0","$defs":{` + fanOut.String() + `"50":{}}}`, `{"type":7}`, `"not JSON"`, `{"maximum":1e999999}`,
		`{"pattern":"("}`, strings.Repeat(`{"not":`, 100) + `{}` + strings.Repeat(`}`, 100),
		`{"title":"` + strings.Repeat("a", agoragentic.MaxSchemaBytes) + `"}`,
		fmt.Sprintf(`{"$id":%q,"$ref":"health"}`, s.URL+"/api/"),
	}
	for _, keyword := range []string{"$ref", "$schema", "$dynamicRef"} {
		for _, place := range []string{s.URL + "/api/health", "file://" + filepath.ToSlash(file), filepath.ToSlash(file)} {
			schemas = append(schemas, fmt.Sprintf(`{%q:%q}`, keyword, place))
		}
	}
	for _, schema := range schemas {
		if sent, err := orderAgainst(t, schema, `{}`); sent || !errors.Is(err, agoragentic.ErrUnfit) {
			t.Errorf("%.80s: sent is %v, and the error %v", schema, sent, err)
		}
	}
	slow := `{"properties":{"a":{"pattern":"` + strings.Repeat("a{1,999}", 20) + `b"}}}`
	wantError(t, errorOf(orderAgainst(t, slow, `{"a":"`+strings.Repeat("a", 100_000)+`"}`)), agoragentic.ErrUnfit)
	if n := s.TotalRequests(); n != 0 {
		t.Errorf("the schemas made %d requests", n)
	}
}
