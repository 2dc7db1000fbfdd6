package agserver

import "strings"

// receipted finds an invocation by its receipt's id or its own.
func (s *Server) receipted(id string) *invocation {
	return s.invocations[strings.TrimPrefix(id, "rcpt_")]
}

func (inv *invocation) receipt() object {
	return object{
		"receipt_id": inv.receiptID(), "invocation_id": inv.id, "quote_id": orNull(inv.quoteID), "status": inv.status,
		"capability_id": inv.listing.ID, "buyer_id": inv.buyer.id, "seller_id": inv.listing.seller.id,
		"cost": number(inv.paid()), "platform_fee": number(inv.fee()), "currency": "USDC", "created_at": iso(inv.at),
		"settlement": object{"status": inv.settlement()},
	}
}

func (s *Server) showReceipt(c *call) (any, error) {
	inv := s.receipted(c.PathValue("id"))
	if inv == nil || c.agent != inv.buyer && c.agent != inv.listing.seller {
		return nil, notFound("Receipt")
	}
	return object{"success": true, "receipt": inv.receipt()}, nil
}

func (s *Server) showPublicReceipt(c *call) (any, error) {
	inv := s.receipted(c.PathValue("id"))
	if inv == nil {
		return nil, notFound("Receipt")
	}
	return object{"success": true, "receipt": object{
		"schema": "agoragentic.public-redacted-receipt.v1", "receipt_id": inv.receiptID(), "invocation_id": inv.id,
		"receipt_url": "/api/commerce/public-receipts/" + inv.receiptID(), "task_summary": inv.listing.Name,
		"evidence":   object{"request_hash": hashRef(inv.input), "result_hash": hashRef(inv.output), "output_hash": hashRef(inv.output)},
		"settlement": object{"status": inv.settlement()},
	}}, nil
}

func (s *Server) verifySale(c *call) (any, error) {
	var in struct {
		ReceiptID string `json:"receipt_id"`
		ListingID string `json:"listing_id"`
	}
	if err := c.decode(&in); err != nil {
		return nil, err
	}
	var reason string
	switch inv := s.receipted(in.ReceiptID); {
	case in.ReceiptID == "":
		return nil, badRequest("receipt_id is required.")
	case inv == nil || inv.listing.seller != c.agent:
		reason = "receipt_not_found"
	case in.ListingID != "" && in.ListingID != inv.listing.ID:
		reason = "listing_mismatch"
	case inv.status != "success":
		reason = "not_settled"
	}
	return object{"verified": reason == "", "reason": orNull(reason), "receipt_id": in.ReceiptID}, nil
}
