package azzle_test

import (
	"encoding/json"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/souk/souk/azzle"
)

func TestParseTaskID(t *testing.T) {
	for text, want := range map[string]azzle.TaskID{
		"v2:standard:42":                   {Market: azzle.Standard, Number: 42},
		"v2:micro:1\r\n":                   {Market: azzle.Micro, Number: 1},
		"v2:standard:18446744073709551615": {Market: azzle.Standard, Number: math.MaxUint64},
	} {
		equal(t, text, must(azzle.ParseTaskID(text))(t), want)
	}
	for _, text := range []string{"", "42", "v2:42", "v2:micro:0", "v2:micro:01", "v2:micro:-1", "v2:Micro:1", "v1:micro:1", "v2:micro:1:2", "v2:micro:１"} {
		fails(t, errOf(azzle.ParseTaskID(text)), azzle.ErrInvalid, "write v2:standard:N or v2:micro:N")
	}
	fails(t, errOf(azzle.ParseTaskID("v2:micro:18446744073709551616")), azzle.ErrInvalid, "too large")
	fails(t, errOf(azzle.ParseTaskID(secret)), azzle.ErrInvalid, "66 bytes of other text")
}

func TestNamesInJSON(t *testing.T) {
	type record struct {
		Task, None azzle.TaskID
		State      azzle.State
		Outcome    azzle.Outcome
	}
	const text = `{"Task":"v2:micro:7","None":"","State":"resolved","Outcome":"worker wins"}`
	want := record{Task: azzle.TaskID{Market: azzle.Micro, Number: 7}, State: azzle.Resolved, Outcome: azzle.WorkerWins}
	equal(t, "the JSON", string(must(json.Marshal(want))(t)), text)
	var got record
	if err := json.Unmarshal([]byte(text), &got); err != nil || got != want {
		t.Errorf("read back %+v, %v", got, err)
	}
	fails(t, json.Unmarshal([]byte(`{"State":"done"}`), &got), azzle.ErrInvalid, `"completed"`)
}

func FuzzParseTaskID(f *testing.F) {
	f.Add("v2:standard:42")
	f.Add("v2:micro:018446744073709551616")
	f.Fuzz(func(t *testing.T, text string) {
		id, err := azzle.ParseTaskID(text)
		if err == nil && id.String() != strings.TrimSpace(text) || err != nil && !errors.Is(err, azzle.ErrInvalid) {
			t.Fatalf("%q gave %v, %v", text, id, err)
		}
	})
}
