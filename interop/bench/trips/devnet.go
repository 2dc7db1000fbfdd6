package main

import (
	"bufio"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/agoragentic"
	"github.com/souk/souk/devnet"
)

func steerDevnet(ctx context.Context, t *trial) {
	t.step("souk devnet run, of souk --help", func() { wantText(output(t.command(ctx, "", "devnet", "run", "--", t.program, "--help")), "Usage") })
	cmd := t.command(ctx, "", "devnet", "--dir=second", "--json")
	announcement := bufio.NewReader(must(cmd.StdoutPipe()))
	var info devnet.Info
	t.step("souk devnet, until it is ready", func() {
		check(cmd.Start())
		check(json.Unmarshal(must(announcement.ReadBytes('\n')), &info))
		want(must(announcement.ReadString('\n')), "ready\n")
	})
	want(len(info.Markets), 3)
	check(cmd.Process.Signal(os.Interrupt))
	check(cmd.Wait())

	// The controls find their devnet by this file, so a copy leads them through the link.
	info = t.net.Info()
	info.URLs.Control = t.far(info.URLs.Control)
	check(os.WriteFile(filepath.Join(t.net.Dir(), "second", "devnet.json"), must(json.Marshal(info)), 0o600))
	d, dir, observer := t.commandLine(ctx), option("dir", "second"), t.bystander(ctx, "buyer")
	before, stranger := t.net.Now(), common.Address{1}
	d.time("", "devnet advance", operand("time", "25h"), dir)
	want(t.net.Now().Sub(before) >= 25*time.Hour, true)
	d.time("", "devnet fund", operand("address", stranger), dir)
	want(must(observer.Azzle.Account(ctx, stranger)).ETH.Decimal(), "10")
	for _, verb := range []string{"freeze", "open"} {
		d.time("", "devnet "+verb, dir)
		want(must(observer.Agoragentic.Discovery.Market(ctx)).Check(agoragentic.WalletRail) == nil, verb == "open")
	}
	d.time("", "devnet fault", operand("verb", "reorg"), operand("blocks", "blocks=1"), dir)
	want(t.net.Fired()[devnet.Reorg], 1)
}
