package api

import (
	"database/sql/driver"
	"fmt"
	"math"
	"strconv"

	"google.golang.org/protobuf/proto"

	"github.com/souk/souk/xmtp/internal/pb"
)

// A Cursor is a place among a group's messages or an installation's welcomes.
// The zero value is before them all. Cursors can be compared with ==, and stored in a text column.
type Cursor struct{ id uint64 }

// After reports whether c is later than other, a cursor of the same topic.
func (c Cursor) After(other Cursor) bool { return c.id > other.id }

// String returns the cursor's stored form.
func (c Cursor) String() string { return strconv.FormatUint(c.id, 10) }

// Value implements [driver.Valuer].
func (c Cursor) Value() (driver.Value, error) { return c.String(), nil }

// Scan implements [database/sql.Scanner]. Empty text is the zero cursor.
func (c *Cursor) Scan(src any) (err error) {
	text := fmt.Sprintf("%s", src)
	if text == "" {
		*c = Cursor{}
	} else if c.id, err = strconv.ParseUint(text, 10, 63); err != nil {
		return fmt.Errorf("%.40q is not an XMTP cursor", text)
	}
	return nil
}

// WelcomeMetadata returns the plain metadata of a welcome whose commit is at c.
func (c Cursor) WelcomeMetadata() []byte {
	b, _ := proto.Marshal(&pb.WelcomeMetadata{MessageCursor: c.id}) // only strings can fail
	return b
}

// ParseWelcomeMetadata undoes [Cursor.WelcomeMetadata]. Absent metadata gives the zero cursor.
func ParseWelcomeMetadata(b []byte) (Cursor, error) {
	var metadata pb.WelcomeMetadata
	if err := proto.Unmarshal(b, &metadata); err != nil {
		return Cursor{}, fmt.Errorf("welcome metadata: %w", err)
	}
	if metadata.MessageCursor > math.MaxInt64 {
		return Cursor{}, fmt.Errorf("welcome metadata: no node has a message %d", metadata.MessageCursor)
	}
	return Cursor{metadata.MessageCursor}, nil
}
