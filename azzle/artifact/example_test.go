package artifact_test

import (
	"context"
	"fmt"
	"net/http"
	"os"

	"github.com/souk/souk/azzle/artifact"
)

func Example() {
	ctx := context.Background()
	output, err := artifact.Output(ctx, nil, []byte("42"), "text/plain")
	fmt.Println(output.URI, err)

	content, err := artifact.NewFetcher(nil).Fetch(ctx, output)
	fmt.Println(string(content), err)
	// Output:
	// data:text/plain;base64,NDI= <nil>
	// 42 <nil>
}

func ExampleNewServer() {
	mux, token := http.NewServeMux(), os.Getenv("ARTIFACTS_TOKEN")

	files := must(artifact.NewServer("/var/lib/souk/artifacts", token)) // a token such as `openssl rand -hex 32` prints
	mux.Handle("/souk/", files)
}

func ExampleOutput() {
	var host artifact.Store // Agent.Artifacts
	ctx, fetcher, report := context.Background(), artifact.NewFetcher(nil), []byte("%PDF-1.7")

	output := must(artifact.Output(ctx, host, report, "application/pdf")) // the worker, with Agent.Artifacts
	received := must(fetcher.Fetch(ctx, output))                          // the poster or the verifier, with Agent.Fetcher
	fmt.Println(string(received))
	// Output: %PDF-1.7
}
