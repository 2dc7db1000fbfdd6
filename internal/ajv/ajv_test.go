package ajv_test

import (
	"strings"
	"testing"
	"time"

	"github.com/souk/souk/internal/ajv"
	"github.com/souk/souk/internal/jsjson"
)

var formats = ajv.New(`{"properties": {
	"date-time": {"format": "date-time"}, "uri": {"format": "uri"}, "uuid": {"format": "uuid"}
}}`)

// The verdicts are those of ajv-formats 3.0.1.
var verdicts = map[string]struct{ valid, invalid []string }{
	"date-time": {
		valid: []string{
			"2026-07-01T10:57:05.497Z", "2026-07-01t10:57:05z", "2026-07-01 10:57:05+02:00", "2026-07-01T10:57:05+0200",
			"2026-07-01T10:57:05-02", "2024-02-29T00:00:00.1234567890123Z", "2016-12-31T23:59:60Z", "2017-01-01T01:59:60.5+02:00",
		},
		invalid: []string{
			"", "2026-07-01", "2026-07-01T10:57:05", "2026-02-30T00:00:00Z", "2026-07-01T24:00:00Z", "2026-07-01T10:57:60Z",
			"2026-07-01T10:57:05+24:00", "2026-07-01T10:57:05+02:60", "2026-07-01T10:57:05,4Z", "2026-07-01T1:57:05Z",
			"2026-07-01T10:57:05Z\n",
		},
	},
	"uri": {
		valid: []string{
			"https://u:p@example.com:8/a%20b?q=/?#f", "ipfs://example", "data:application/json;base64,e30=", "urn:a:b", "file:///a",
			"http://[::1]:80/a", "http://[v1.a]", "http://",
		},
		invalid: []string{
			"", "/a/b", "example.com", "a:", "a:?q", "1a:b", "http://a/b c", "http://a/%zz", "http://a/é", "http://a#b#c",
			"http://[::g]/", "http://[1.2.3.4]", "http://a/[b]", "http://a?b[]=1", "http://a\n",
		},
	},
	"uuid": {
		valid:   []string{"a59cdc66-7acc-405b-a079-14cc0a226dd8", "URN:uuid:A59CDC66-7ACC-005B-0079-14CC0A226DD8"},
		invalid: []string{"", "a59cdc667acc405ba07914cc0a226dd8", "{a59cdc66-7acc-405b-a079-14cc0a226dd8}", "a59cdc66-7acc-405b-a079-14cc0a226ddg", "a59cdc667-acc-405b-a079-14cc0a226dd8"},
	},
}

func TestFormats(t *testing.T) {
	for format, cases := range verdicts {
		for _, value := range cases.valid {
			if err := formats.Validate(jsjson.Object{format: value}); err != nil {
				t.Error(err)
			}
		}
		for _, value := range cases.invalid {
			if err := formats.Validate(jsjson.Object{format: value}); err == nil || !strings.HasPrefix(err.Error(), format+": ") {
				t.Errorf("%q as %s: %v", value, format, err)
			}
		}
	}
}

func TestWholeAgreesWithTheKeywordsItStandsFor(t *testing.T) {
	for quick, standard := range map[string]string{
		`"whole": [0]`:                   `"minimum": 0`,
		`"whole": [1, 9007199254740991]`: `"minimum": 1, "maximum": 9007199254740991`,
	} {
		got, want := ajv.New(`{"properties": {"n": {`+quick+`}}}`), ajv.New(`{"properties": {"n": {"type": "integer", `+standard+`}}}`)
		for _, n := range []any{-1.0, 0.0, 0.5, 1.0, 1.5, 1<<53 - 1.0, 1<<53 + 0.0, 1e300, "1", nil, true, []any{1.0}} {
			if o := (jsjson.Object{"n": n}); (got.Validate(o) == nil) != (want.Validate(o) == nil) {
				t.Errorf("%s: %#v gives %v", quick, n, got.Validate(o))
			}
		}
	}
}

func TestStringsAgreesWithTheKeywordsItStandsFor(t *testing.T) {
	for format, standard := range map[string]string{"": ``, "uuid": `, "format": "uuid"`} {
		got := ajv.New(`{"properties": {"in": {"strings": {"s": "` + format + `"}}}}`)
		want := ajv.New(`{"properties": {"in": {"properties": {"s": {"type": "string"` + standard + `}}}}}`)
		inputs := []any{jsjson.Object{}, "not an object"}
		for _, s := range []any{"", verdicts["uuid"].valid[0], 1.0, nil, true, []any{""}, jsjson.Object{}} {
			inputs = append(inputs, jsjson.Object{"s": s})
		}
		for _, in := range inputs {
			o := jsjson.Object{"in": in}
			if err := got.Validate(o); (err == nil) != (want.Validate(o) == nil) || err != nil && !strings.HasPrefix(err.Error(), "in/s: ") {
				t.Errorf("format %q: %#v gives %v", format, in, err)
			}
		}
	}
}

func TestParseTime(t *testing.T) {
	for text, want := range map[string]string{
		"2026-07-01 10:57:05.4979-0230": "2026-07-01T13:27:05.497Z",
		"2016-12-31T23:59:60Z":          "2017-01-01T00:00:00.000Z",
	} {
		if got, _ := ajv.ParseTime(text); ajv.FormatTime(got) != want {
			t.Errorf("%s = %v, want %s", text, got, want)
		}
	}
}

func FuzzFormats(f *testing.F) {
	for _, cases := range verdicts {
		for _, value := range cases.valid {
			f.Add(value)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if formats.Validate(jsjson.Object{"uri": text}) == nil && strings.ContainsAny(text, " \n\"<>\\") {
			t.Fatal("passed as a URI")
		}
		got, ok := ajv.ParseTime(text)
		if want, err := time.Parse(time.RFC3339, text); ok && err == nil && !got.Equal(want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
