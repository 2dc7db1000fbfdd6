package settlement

import (
	"time"

	"github.com/souk/souk/internal/ajv"
	"github.com/souk/souk/internal/jsjson"
	"github.com/souk/souk/internal/textfile"
)

// maxSafeInteger is the largest JSON number that JavaScript cannot have rounded.
const maxSafeInteger = 1<<53 - 1

// parseObject reads JSON that may have been saved with a byte-order mark, and
// also returns a copy of it as plain UTF-8.
func parseObject(saved []byte) (text []byte, o jsjson.Object, err error) {
	if text, err = textfile.Decode(saved); err == nil {
		o, err = jsjson.Parse(text)
	}
	return text, o, err
}

func stringAt(o jsjson.Object, key string) string {
	s, _ := o[key].(string)
	return s
}

func integerAt(o jsjson.Object, key string) int64 {
	n, _ := o[key].(float64)
	return int64(n)
}

func timeAt(o jsjson.Object, key string) time.Time {
	t, _ := ajv.ParseTime(stringAt(o, key))
	return t
}
