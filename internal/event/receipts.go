package event

import (
	"github.com/goccy/go-json"

	"registrar/internal/enrollment"
)

// ReceiptsTopic carries batches of refusals from admission to Postgres. It is no domain topic, and is not audited.
const ReceiptsTopic = "registrar.receipts"

// MaxReceipts keeps a batch of the longest refusals within what a broker takes.
const MaxReceipts = 200

var refused = Kind{"receipts.noted", "NOTE_RECEIPTS", "Receipts"}

// EncodeReceipts puts a batch in the usual envelope, whose id lets a consumer count it once.
func EncodeReceipts(receipts []enrollment.Receipt) []byte {
	return Encode(New(refused, enrollment.Actor{}, "refusals", nil, receipts))
}

// Receipts reads the batch that an event carries. Any other event has none.
func (e *Received) Receipts() (receipts []enrollment.Receipt) {
	if e.Action != refused.Action || json.Unmarshal([]byte(e.After), &receipts) != nil {
		return nil
	}
	return receipts
}
