package brain_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/souk/souk/azzle/roles/brain"
)

func write(t *testing.T, text string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "tasks.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func load(t *testing.T, text string) (*brain.TaskFile, error) {
	return brain.LoadTasks(write(t, text))
}

const haiku = `[[task]]
id = "haiku"
scope = """
Write a haiku
about escrow."""
reward = "$5"
duration = "2d"
`

const (
	address = `"0x52908400098527886E0F7030069857D2E4169EE7"`
	hire    = "worker = " + address + "\n"
)

func TestMistakesNameTheirLine(t *testing.T) {
	edit := func(from, to string) string { return strings.Replace(haiku, from, to, 1) }
	for text, want := range map[string]string{
		"# nothing yet":                                                   "line 1: it has no tasks",
		edit("[[task]]", "[task]"):                                        "line 1: \"task\" is not part of a task; start each task with [[task]]",
		edit("[[task]]", ""):                                              "line 2: \"id\" is not part of a task",
		edit(`id = "haiku"`, ""):                                          "line 1: this task has no id",
		edit(`"haiku"`, `"my haiku"`):                                     "line 2: id:",
		edit(`"haiku"`, `["haiku"]`):                                      "line 2: id:",
		edit("Write", strings.Repeat("x", 9000)):                          "line 3: scope: it has 9022 bytes",
		edit("reward", "rewrad"):                                          `line 6: unknown key "rewrad"`,
		edit(`"$5"`, `5`):                                                 `line 6: reward: "5" is in neither dollars nor AZL`,
		edit(`"$5"`, `$5`):                                                "line 6: not valid TOML",
		edit(`"$5"`, `“$5”`):                                              "line 6: not valid TOML (U+201C",
		edit(`"$5"`, `"$1,000"`):                                          "line 6: reward: bad amount",
		edit(`"$5"`, `"$5 AZL"`):                                          "line 6: reward: bad amount",
		edit(`"$5"`, `"0 AZL"`):                                           "line 6: reward: it is nothing",
		edit(`"2d"`, `48`):                                                "line 7: duration:",
		edit(`"2d"`, `"59m"`):                                             "line 7: duration:",
		edit(`"2d"`, `"31 days"`):                                         "line 7: duration:",
		haiku + `id = "next"`:                                             "line 8: id is already set on line 2",
		edit(`"$5"`, `1,000`):                                             `line 6: "reward" is "1,000", whose comma`,
		haiku + hire + "periods = 1,000":                                  `line 9: "periods" is "1,000", whose comma`,
		haiku + hire + `periods = "1,000"`:                                `line 9: periods: found "1,000"`,
		haiku + strings.Replace(hire, "E", "e", 1):                        "line 8: worker: wallet: address 0x52908400098527886e0F7030069857D2E4169EE7 fails its EIP-55 checksum",
		haiku + `worker = "0x` + strings.Repeat("0", 40) + `"`:            "line 8: worker: the zero address",
		haiku + `milestones = ["draft"]`:                                  "line 8: milestones needs worker",
		haiku + hire + `every = "1h"`:                                     "line 9: every needs periods",
		haiku + hire + `opening = "$6"`:                                   "line 9: opening: write it",
		haiku + hire + `opening = "6 AZL"`:                                "line 9: opening: write it",
		haiku + hire + `milestones = "draft, final"`:                      "line 9: milestones: it has a comma",
		haiku + hire + `milestones = []`:                                  "line 9: milestones: the list is empty",
		haiku + hire + `milestones = ["a", {title = "b"}]`:                "line 9: milestones: item 2: it lacks",
		haiku + hire + `milestones = [{title = "b", weight = 2}]`:         `line 9: milestones: item 1: unknown or repeated key "weight"`,
		haiku + hire + "milestones = ['a']\nevery = '5 min'\nperiods = 2": "line 10: a task is paid by milestones or by periods",
		haiku + "supervisor = " + address:                                 "line 8: supervisor needs veto_window",
		haiku + "Veto-Window = 2":                                         `line 8: veto_window: found "2"`,
		haiku + "verifiers = [" + address + "]\nquorum = 2":               "line 9: quorum: it is 2, and verifiers lists only 1",
		haiku + haiku:                                                     "line 9: the task on line 1 has the id",
		haiku + "[[task]]":                                                "line 8: this task has no id",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzLoadTasks(f *testing.F) {
	f.Add(haiku)
	f.Add(haiku + hire + "milestones = ['a', {title = 'b', share = 2}]\nverifiers = [" + address + "]\nquorum = 1")
	f.Add(string(must(os.ReadFile("../../../examples/poster/tasks.toml"))))
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := load(t, text); err != nil && !strings.Contains(err.Error(), ", line ") {
			t.Errorf("no line is named: %v", err)
		}
	})
}
