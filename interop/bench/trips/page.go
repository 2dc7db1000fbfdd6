package main

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"strings"
	"time"
)

func get(ctx context.Context, client *http.Client, url string) string {
	reply, err := client.Do(must(http.NewRequestWithContext(ctx, http.MethodGet, url, nil)))
	check(err)
	defer reply.Body.Close()
	want(reply.StatusCode, http.StatusOK)
	return string(must(io.ReadAll(reply.Body)))
}

// servePage runs souk ui.
func (t *trial) servePage(ctx context.Context, agent string) (url string, stop func()) {
	cmd := t.command(ctx, agent, "ui", "--json")
	announcement := must(cmd.StdoutPipe())
	check(cmd.Start())
	var page struct{ URL string }
	check(json.NewDecoder(announcement).Decode(&page))
	return page.URL, func() {
		check(cmd.Process.Signal(os.Interrupt))
		check(cmd.Wait())
	}
}

// timePage shows an owner's first wait, which ends once the platforms have answered, and each later one.
func (t *trial) timePage(ctx context.Context, agent, input, shown string) {
	var url string
	var stop func()
	load := func() string {
		page := get(ctx, http.DefaultClient, url)
		want(strings.Contains(page, shown) && !strings.Contains(page, "Unavailable"), true)
		return page
	}
	t.step("souk ui, until the page is whole"+input, func() {
		for url, stop = t.servePage(ctx, agent); strings.Contains(load(), "Reading"); {
			time.Sleep(20 * time.Millisecond)
		}
	})
	t.step("The page, again"+input, func() { load() })
	stop()
}

func watchPage(ctx context.Context, t *trial) {
	d := t.commandLine(ctx, cast...)
	t.timePage(ctx, "poster", "", d.fundedTask().value.(string))
}
