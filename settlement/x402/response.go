package x402

import (
	"net/http"

	"github.com/souk/souk/internal/paidhttp"
)

// ReceiptOf returns the receipt if a [Transport] sent a payment for resp, or for a redirect that led to it.
func ReceiptOf(resp *http.Response) (Receipt, bool) {
	payment, _ := paidhttp.PaymentOf(resp)
	receipt, ok := payment.(carriedReceipt)
	return Receipt(receipt), ok
}

// carriedReceipt is a Receipt as it travels with a response.
type carriedReceipt Receipt

func (r carriedReceipt) Explain(err error) error { return outcomeError(Receipt(r), err) }
