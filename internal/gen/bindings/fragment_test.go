package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/abi"
)

var fragments = map[string]string{
	"function tasks(uint256) view returns (address poster, uint8)":  "function tasks(uint256 ) view returns(address poster, uint8)",
	"function fund(uint256[] amounts) payable":                      "function fund(uint256[] amounts) payable returns()",
	"function quote() view returns ((uint256 a, bool b) q, bool c)": "function quote() view returns((uint256,bool) q, bool c)",
	"event Used(uint256 indexed id, bool indexedFlag)":              "event Used(uint256 indexed id, bool indexedFlag)",
	"error Refused()": "error Refused()",
}

func TestParseFragment(t *testing.T) {
	for fragment, want := range fragments {
		e, err := parseFragment(fragment)
		if err != nil {
			t.Fatal(err)
		}
		text, err := json.Marshal([]entry{e})
		if err != nil {
			t.Fatal(err)
		}
		var parsed abi.ABI
		if err := json.Unmarshal(text, &parsed); err != nil {
			t.Fatal(err)
		}
		if got := parsed.Methods[e.Name].String() + parsed.Events[e.Name].String() + parsed.Errors[e.Name].String(); got != want {
			t.Errorf("%s\n got %s\nwant %s", fragment, got, want)
		}
	}
}

func TestParseFragmentRefusesWhatItCannotRead(t *testing.T) {
	for _, fragment := range []string{"", "constructor()", "function f(uint256", "function f(string memory s)", "function f((bool a) t)"} {
		if e, err := parseFragment(fragment); err == nil {
			t.Errorf("%q parsed as %+v", fragment, e)
		}
	}
}

func FuzzParseFragment(f *testing.F) {
	for fragment := range fragments {
		f.Add(fragment)
	}
	f.Fuzz(func(t *testing.T, fragment string) {
		if e, err := parseFragment(fragment); err == nil && !strings.HasPrefix(fragment, e.Type+" "+e.Name+"(") {
			t.Errorf("%q parsed as %+v", fragment, e)
		}
	})
}
