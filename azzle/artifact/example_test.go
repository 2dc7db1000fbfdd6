package artifact_test

import (
	"context"
	"fmt"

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
