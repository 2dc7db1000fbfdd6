package rzserver

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"github.com/google/uuid"
	"github.com/gowebpki/jcs"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/x402"
)

const issuerID = "did:web:relayzero.localhost#trust-v1"

type railReceipt struct {
	ID        string    `json:"id"`
	Rail      string    `json:"rail"`
	Status    string    `json:"status"`
	Method    string    `json:"route_method"`
	Path      string    `json:"route_path"`
	Amount    money.USD `json:"amount_usdc"`
	Currency  string    `json:"currency"`
	ProofHash string    `json:"proof_hash"`

	// proof is the transaction, or the token.
	payer, proof string
	at           time.Time
}

// A receipt records a payment between agents.
type receipt struct {
	ID     string    `json:"id"`
	JobID  string    `json:"job_id"`
	Payer  string    `json:"payer_agent_id"`
	Payee  string    `json:"payee_agent_id"`
	Amount money.USD `json:"amount_usdc"`
	Fee    money.USD `json:"platform_fee_usdc"`
	Status string    `json:"status"`
}

func receiptID(proof string) string { return uuid.NewSHA1(uuid.NameSpaceOID, []byte(proof)).String() }

// issue files a receipt, unless its proof has one already.
func (s *Server) issue(r *railReceipt) bool {
	hash := sha256.Sum256([]byte(r.proof))
	r.ID, r.Currency, r.ProofHash, r.at = receiptID(r.proof), "USDC", hex.EncodeToString(hash[:]), s.stamp()
	if s.railReceipts.byID[r.ID] != nil {
		return false
	}
	s.railReceipts.add(r.ID, r)
	return true
}

func (s *Server) issueSettled(method, path string, amount money.USD, settlement *x402.Settlement) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.issue(&railReceipt{Rail: "x402", Status: "settled", Method: method, Path: path, Amount: amount, payer: settlement.Payer, proof: settlement.Transaction})
}

// receiptWriter files the receipt for a settled payment before its buyer hears of it.
type receiptWriter struct {
	http.ResponseWriter
	server  *Server
	request *http.Request
}

func (w receiptWriter) WriteHeader(status int) {
	var settlement x402.Settlement
	var payment x402.Payment
	if decodeBase64JSON(w.Header().Get(x402.HeaderSettlement), &settlement) && settlement.Success &&
		decodeBase64JSON(w.request.Header.Get(x402.HeaderPayment), &payment) {
		units, _ := strconv.ParseInt(payment.Accepted.Units(), 10, 64) // The seller matched it with its own offer.
		w.server.issueSettled(w.request.Method, w.request.URL.Path, money.USD(units), &settlement)
	}
	w.ResponseWriter.WriteHeader(status)
}

func (w receiptWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func decodeBase64JSON(text string, into any) bool {
	data, err := base64.StdEncoding.DecodeString(text)
	return err == nil && json.Unmarshal(data, into) == nil
}

func (s *Server) paidSince(a *agent, since time.Time) (total money.USD) {
	payer := a.Wallet.String()
	for _, r := range s.railReceipts.rows {
		if r.payer == payer && r.Status == "settled" && r.at.After(since) {
			total += r.Amount
		}
	}
	return total
}

func (s *Server) recentReceipts(a *agent) []*receipt {
	return s.receipts.newest(page{limit: 10}, func(r *receipt) bool { return r.Payer == a.ID || r.Payee == a.ID })
}

func (s *Server) listRailReceipts(c *call) (any, error) {
	page, err := s.assumedPage(c)
	return object{"receipts": s.railReceipts.newest(page, func(r *railReceipt) bool {
		return c.passes("rail", r.Rail) && c.passes("status", r.Status) && c.passes("route", r.Path) && c.passes("wallet", r.payer)
	})}, err
}

func (s *Server) exportRailReceipt(c *call) (any, error) {
	r, err := s.railReceipts.inPath(c)
	if err != nil {
		return nil, err
	}
	return s.export("bundle", object{"type": "RelayZeroReceiptBundle", "kind": "rail", "issuer": issuerID, "receipt": r})
}

func (s *Server) exportReceipt(c *call) (any, error) {
	r, err := s.receipts.inPath(c)
	if err != nil {
		return nil, err
	}
	return s.export("bundle", object{"type": "RelayZeroReceiptBundle", "kind": "job", "issuer": issuerID, "receipt": r})
}

func (s *Server) export(name string, payload object) (any, error) {
	detached, err := s.prove(payload)
	return object{name: payload, "proof": detached}, err
}

// prove signs the RFC 8785 form of payload.
func (s *Server) prove(payload object) (object, error) {
	text, err := json.Marshal(payload)
	if err != nil {
		return nil, err
	}
	if text, err = jcs.Transform(text); err != nil {
		return nil, err
	}
	hash := sha256.Sum256(text)
	signature, err := s.issuer.Sign(text)
	return object{
		"signed": true, "format": "ed25519-detached", "algorithm": "EdDSA", "payload_sha256": hex.EncodeToString(hash[:]), "signature_b58": signature,
	}, err
}

func (s *Server) issuerMetadata(*call) (any, error) {
	return object{"issuer": issuerID, "format": "ed25519-detached", "public_key_b58": s.issuer.PublicKey()}, nil
}
