package jsjson_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/internal/jsjson"
	"github.com/souk/souk/internal/vectors"
)

type hashVectors struct {
	Hash       []struct{ Name, Wire, Canonical, Hash string }
	Collisions []struct{ Name, WireA, WireB, Hash string }
}

func parse(t *testing.T, text string) jsjson.Object {
	t.Helper()
	o, err := jsjson.Parse([]byte(text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return o
}

func TestReceiptCanonicalVectors(t *testing.T) {
	var file hashVectors
	if vectors.Load(t, "azzle/receipts.json", &file); len(file.Hash) == 0 {
		t.Fatal("no cases")
	}
	for _, tc := range file.Hash {
		if got := jsjson.Canonical(parse(t, tc.Wire), "receiptHash"); string(got) != tc.Canonical {
			t.Errorf("%s:\n got %s\nwant %s", tc.Name, got, tc.Canonical)
		}
	}
}

func TestEnvelopeCanonicalVectors(t *testing.T) {
	var file hashVectors
	if vectors.Load(t, "azzle/envelopes.json", &file); len(file.Hash) == 0 {
		t.Fatal("no cases")
	}
	canonical := func(wire string) (text []byte, hash string) {
		envelope := parse(t, wire)
		text = append(jsjson.Canonical(envelope, "payload"), jsjson.Canonical(envelope["payload"].(jsjson.Object))...)
		return text, crypto.Keccak256Hash(text).Hex()
	}
	for _, tc := range file.Hash {
		if text, hash := canonical(tc.Wire); string(text) != tc.Canonical || hash != tc.Hash {
			t.Errorf("%s:\n got %s\nwant %s", tc.Name, text, tc.Canonical)
		}
	}
	for _, tc := range file.Collisions {
		for _, wire := range []string{tc.WireA, tc.WireB} {
			if _, hash := canonical(wire); hash != tc.Hash {
				t.Errorf("%s: hash = %s, want %s", tc.Name, hash, tc.Hash)
			}
		}
	}
}

func TestSorted(t *testing.T) {
	for text, want := range map[string]string{
		`{ "b" : [ {"z":1, "y":null}, [], {} ], "a" : true }`:  `{"a":true,"b":[{"y":null,"z":1},[],{}]}`,
		`{"skip":1,"a":{"skip":false}}`:                        `{"a":{"skip":false}}`,
		`{"n":[-0,1.0,1e21,1e-7,1e-6,1e400,9007199254740993]}`: `{"n":[0,1,1e+21,1e-7,0.000001,null,9007199254740992]}`,
		`{"s":"\/\u0041\u001F\b\\\"<"}`:                        `{"s":"/A\u001f\b\\\"<"}`,
		`{"s":"\uD83D\uD83D\uDE00\uDE00\uD83D\n"}`:             `{"s":"\ud83d😀\ude00\ud83d\n"}`,
		`{"～":0,"\udc00":0,"😀":0,"\ud800":0,"é":0}`:            `{"é":0,"\ud800":0,"😀":0,"\udc00":0,"～":0}`,
	} {
		if got := jsjson.Sorted(parse(t, text), "skip"); string(got) != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func nested(depth int) string {
	return `{"a":` + strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + "}"
}

func flat(values int) string { return `{"a":[0` + strings.Repeat(",0", values-2) + "]}" }

func TestParseRefuses(t *testing.T) {
	parse(t, flat(jsjson.MaxValues))
	parse(t, nested(jsjson.MaxDepth))
	for text, want := range map[string]string{
		nested(jsjson.MaxDepth + 1): "nests",
		flat(jsjson.MaxValues + 1):  "values",
		"":                          "not JSON",
		`{} x`:                      "not JSON",
		`[]`:                        "not a JSON object",
		"{\"a\":\"\xed\xa0\x80\"}":  "UTF-8",
		`{"a":{"b":1,"\u0062":1}}`:  `"b" appears twice`,
		`{"a":{"__proto__":1}}`:     "__proto__",
	} {
		if _, err := jsjson.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %q", text, err, want)
		}
	}
}

func TestParseAgreesWithTheStandardLibraryOnSyntax(t *testing.T) {
	const whole = `{"a":[1.5e3,-0,10,true,null,{"b":"\ud83d\ude00\n\u00e9"}], "c" :{},"d":[]}`
	agree := func(text string) {
		if _, err := jsjson.Parse([]byte(text)); (err == nil) != json.Valid([]byte(text)) && !strings.Contains(fmt.Sprint(err), "twice") {
			t.Errorf("%q: got %v", text, err)
		}
	}
	for i := range len(whole) {
		agree(whole[:i])
		agree(whole[:i] + whole[i+1:])
		for _, c := range "\"\\,:{}[]0+-._eux \n\x00\x1f" {
			agree(whole[:i] + string(c) + whole[i:])
			agree(whole[:i] + string(c) + whole[i+1:])
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"a":[1.5e3,-0,true,null,{"b":"\ud83d\ude00\n"}],"é":{}}`))
	f.Add([]byte(`{"\udc00":"\ud800\u0041", "n" : 1e400 }`))
	f.Fuzz(func(t *testing.T, text []byte) {
		o, err := jsjson.Parse(text)
		if err != nil {
			if err.Error() == "the text is not a JSON object" && bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
				t.Fatal("refused for its syntax, which encoding/json accepts")
			}
			return
		}
		if !json.Valid(text) {
			t.Fatal("accepted, and it is not JSON")
		}
		sorted := jsjson.Sorted(o)
		if again := parse(t, string(sorted)); !reflect.DeepEqual(again, o) {
			t.Fatalf("written as %s, which reads as %v", sorted, again)
		}
		// encoding/json agrees, but for lone surrogates and numbers that overflow.
		var want jsjson.Object
		if json.Unmarshal(text, &want) == nil && !bytes.Contains(sorted, []byte(`\ud`)) && !reflect.DeepEqual(o, want) {
			t.Fatalf("got %v, want %v", o, want)
		}
	})
}
