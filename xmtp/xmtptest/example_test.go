package xmtptest_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/souk/souk/xmtp/xmtptest"
)

func ExampleListen() {
	node, err := xmtptest.Listen(nil)
	if err != nil {
		log.Fatal(err)
	}
	defer node.Close()

	// The first message that a client sends will arrive, though the client is told otherwise.
	node.DropNextResponse(xmtptest.SendGroupMessages)
	fmt.Println(strings.HasPrefix(node.URL(), "http://127.0.0.1:"))
	// Output: true
}
