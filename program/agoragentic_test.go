package program_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/souk/souk"
	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/internal/devnet/agserver"
	"github.com/souk/souk/internal/devnet/agserver/agtest"
	"github.com/souk/souk/program"
	"github.com/souk/souk/settlement/money"
)

func TestAgoragenticFromFileAndVariable(t *testing.T) {
	platform := agtest.Start(t, agserver.Options{Open: true})
	filed, exported := platform.Agent("filed"), platform.Agent("exported")
	keyFile := filepath.Join(t.TempDir(), "key")
	if err := os.WriteFile(keyFile, []byte(filed.Key), 0o600); err != nil {
		t.Fatal(err)
	}
	const variable = "AGORAGENTIC_API_KEY="
	on := "SOUK_AGORAGENTIC_URL=" + platform.URL
	for name, c := range map[string]struct {
		env  []string
		code int
		want string
	}{
		"the variable alone turns nothing on": {[]string{variable + "junk"}, program.ExitDone, "off"},
		"the variable":                        {[]string{on, variable + exported.Key}, program.ExitDone, "exported"},
		"a devnet keeps its own key":          {[]string{on, variable + exported.Key, "SOUK_AGORAGENTIC_KEY_FILE=" + keyFile}, program.ExitDone, "filed"},
		"a bad variable":                      {[]string{on, variable + exported.Key + " x"}, program.ExitUsage, "AGORAGENTIC_API_KEY"},
		"a key in place of its file":          {[]string{on, "SOUK_AGORAGENTIC_KEY_FILE=" + filed.Key}, program.ExitUsage, "agoragentic.key_file"},
		"no standing approval":                {[]string{on, variable + exported.Key, "SOUK_AGORAGENTIC_APPROVE_UP_TO=0.09"}, program.ExitFailed, "approve request"},
		"a denied payee":                      {[]string{on, variable + exported.Key, "SOUK_BUDGET_DENY_PAYEES=agoragentic"}, program.ExitFailed, "payee"},
	} {
		var shown strings.Builder
		env := append([]string{"SOUK_CONFIG=" + writeConfig(t)}, c.env...)
		if len(c.env) > 1 {
			env = append([]string{"SOUK_AGORAGENTIC_APPROVE_UP_TO=0.10"}, env...)
		}
		r := run(t.Context(), env, nil, func(ctx context.Context, agent *souk.Agent) error {
			if agent.Agoragentic == nil {
				shown.WriteString("off")
				return nil
			}
			me, err := agent.Agoragentic.Agents.Me(ctx)
			_, unbought := agent.Agoragentic.Buy(ctx, &agoragentic.Order{Task: "summarize", Input: map[string]string{"text": "a"}, MaxCost: money.Dollar})
			fmt.Fprintf(&shown, "%+v %#v %+v", me, agent.Config, struct{ config souk.Config }{agent.Config})
			return errors.Join(err, unbought)
		})
		all := shown.String() + r.stdout + r.stderr
		if r.code != c.code || !strings.Contains(all, c.want) || strings.Contains(all, filed.Key) || strings.Contains(all, exported.Key) {
			t.Errorf("%s: exit %d: %s", name, r.code, all)
		}
	}
	platform.WantBalance(filed, "9.90")
	platform.WantBalance(exported, "9.90")
}
