package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/souk/souk"
	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/x402"
)

// maxJSONBody bounds a reply that --json must hold in memory.
const maxJSONBody = 64 << 20

type payFlags struct {
	method, data, key, maxPrice string
	headers                     []string
}

type payResult struct {
	Status  int         `json:"status"`
	Payment *payReceipt `json:"payment,omitempty"`
	Body    string      `json:"body,omitempty"`
	// Binary takes the place of a Body that is not UTF-8.
	Binary []byte `json:"bodyBase64,omitempty"`
}

type payReceipt struct {
	Key         string       `json:"key"`
	Amount      money.Amount `json:"amount"`
	PayTo       string       `json:"payTo"`
	State       pay.State    `json:"state"`
	Transaction string       `json:"transaction,omitempty"`
	Replayed    bool         `json:"replayed"`
}

func newPayCommand() *cobra.Command {
	var f payFlags
	cmd := withSpending(&cobra.Command{
		Use:   "pay URL",
		Short: "Call any x402 endpoint, and pay if it asks",
		Long:  "Prints the reply's body, and says on standard error what it cost. A reply of 300 or above is a failure.",
		Example: `  souk pay https://api.example.com/report --max-price 0.05
  souk pay https://api.example.com/scan -H "Content-Type: application/json" -d @request.json --key scan-1`,
		Args: takes("URL"),
	}, f.run)
	flags := cmd.Flags()
	flags.StringVarP(&f.method, "request", "X", "", "the HTTP `METHOD` (default GET, or POST with --data)")
	flags.StringArrayVarP(&f.headers, "header", "H", nil, "add a `HEADER`, as \"Name: value\"; may be repeated")
	flags.StringVarP(&f.data, "data", "d", "", "the request's `BODY`, or @FILE")
	flags.StringVar(&f.maxPrice, "max-price", "", "refuse a price above these `DOLLARS`")
	completeFlag(cmd, "request", http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete)
	addKeyFlag(cmd, &f.key)
	return cmd
}

func (f *payFlags) run(ctx context.Context, s *spender, agent *souk.Agent) error {
	if agent.HTTP == nil {
		return s.usageError("the config has no wallet to pay from; give evm.key_file and evm.rpc, or solana.key_file and solana.rpc")
	}
	request, err := f.request(ctx, s.args[0])
	if err != nil {
		return s.usageError(err.Error())
	}
	resp, err := agent.HTTP.Do(request)
	if err != nil {
		return httpx.ScrubError(err)
	}
	defer resp.Body.Close()
	if err := printReply(s.call, resp); err != nil {
		return err
	}
	if resp.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("the server answered %d %s", resp.StatusCode, http.StatusText(resp.StatusCode))
	}
	return nil
}

func (f *payFlags) request(ctx context.Context, url string) (*http.Request, error) {
	if f.key != "" {
		ctx = x402.WithKey(ctx, f.key)
	}
	if f.maxPrice != "" {
		limit, err := money.ParseUSD(f.maxPrice)
		if err != nil {
			return nil, fmt.Errorf("--max-price: %w", err)
		}
		ctx = x402.WithMaxPrice(ctx, limit)
	}
	body, err := textOrFile("--data", f.data)
	if err != nil {
		return nil, err
	}
	method := http.MethodGet
	if f.data != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, strings.ToUpper(cmp.Or(f.method, method)), url, bytes.NewReader(body))
	if err == nil {
		err = httpx.CheckSecure(request.URL)
	}
	if err != nil {
		return nil, fmt.Errorf("give a URL such as https://api.example.com/report: %w", httpx.ScrubError(err))
	}
	for i, header := range f.headers {
		name, value, ok := strings.Cut(header, ":")
		if !ok {
			return nil, fmt.Errorf(`--header %d has no colon; write "Name: value"`, i+1) // it may hold a token
		}
		request.Header.Add(strings.TrimSpace(name), strings.TrimSpace(value))
	}
	return request, nil
}

// textOrFile reads a flag that is its own value, or @ and the name of a file.
func textOrFile(flag, value string) ([]byte, error) {
	path, isFile := strings.CutPrefix(value, "@")
	if !isFile {
		return []byte(value), nil
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	return content, nil
}

func printReply(c *call, resp *http.Response) error {
	result := payResult{Status: resp.StatusCode}
	switch r, paid := x402.ReceiptOf(resp); {
	case !paid:
		c.Note("The server asked for no payment.")
	case r.Replayed:
		result.Payment = new(payReceipt(r))
		c.Note("This reply is from the journal, and cost nothing this time.")
	default:
		result.Payment = new(payReceipt(r))
		c.Note("%v to %s is %s, under the key %s.", r.Amount, r.PayTo, r.State, r.Key)
	}
	if !wantsJSON(c.cmd) {
		return c.Copy(resp.Body)
	}
	body, err := httpx.ReadAll(resp.Body, maxJSONBody)
	if err != nil {
		return err
	}
	if utf8.Valid(body) {
		result.Body = string(body)
	} else {
		result.Binary = body
	}
	return c.Show(result, nil)
}
