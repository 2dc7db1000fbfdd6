package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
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
		Long:  "Prints the reply's body, and says on standard error what it cost. A reply of 300 or above is a failure,\nand no redirect is followed.",
		Example: `  souk pay https://api.example.com/report --max-price 0.05
  souk pay https://api.example.com/scan -d @request.json --key scan-1`,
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
	body, err := textOrFile(f.data)
	if err != nil {
		return s.usageError("--data: " + err.Error())
	}
	request, err := f.request(ctx, s.args[0], body)
	if err != nil {
		return s.usageError(err.Error())
	}
	// A redirect would take the headers, and the payment, to a host that the user did not name.
	client := *agent.HTTP
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return s.once(ctx, f.key, fmt.Appendf(nil, "%q %q %q %s", request.Method, request.URL, f.headers, body), func(key string) error {
		if key != "" {
			request = request.WithContext(x402.WithKey(request.Context(), key))
		}
		return fetch(s.call, &client, request)
	})
}

func fetch(c *call, client *http.Client, request *http.Request) error {
	var resp *http.Response
	if err := c.Wait(c.cmd.CommandPath(), func(func(int)) (err error) {
		resp, err = client.Do(request) //nolint:bodyclose // closed below
		return err
	}); err != nil {
		return httpx.ScrubError(err)
	}
	defer resp.Body.Close()
	if err := printReply(c, resp); err != nil {
		return err
	}
	if to, err := resp.Location(); err == nil && resp.StatusCode >= http.StatusMultipleChoices {
		c.Note("It points to %s://%s%s, which was not followed.", to.Scheme, to.Host, to.Path)
	}
	if resp.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("the server answered %d %s", resp.StatusCode, http.StatusText(resp.StatusCode))
	}
	return nil
}

func (f *payFlags) request(ctx context.Context, url string, body []byte) (*http.Request, error) {
	if f.maxPrice != "" {
		limit, err := money.ParseUSD(f.maxPrice)
		if err != nil {
			return nil, fmt.Errorf("--max-price: %w", err)
		}
		ctx = x402.WithMaxPrice(ctx, limit)
	}
	// A server may take the money for JSON that it then cannot read.
	unmarked := bytes.TrimPrefix(body, []byte("\ufeff"))
	isJSON := json.Valid(unmarked)
	if isJSON {
		body = unmarked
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
	if isJSON && request.Header["Content-Type"] == nil {
		request.Header.Set("Content-Type", "application/json")
	}
	return request, nil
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
