package ahead

import "sync"

// Start runs read in the background, and returns a function that waits for its result.
// Nobody need ask for that, so read must change nothing.
func Start[T any](read func() (T, error)) func() (T, error) {
	result := sync.OnceValues(read)
	go func() { _, _ = result() }()
	return result
}

// StartIf is [Start] if the result is likely to be needed. Otherwise read runs when it is asked for.
func StartIf[T any](likely bool, read func() (T, error)) func() (T, error) {
	if likely {
		return Start(read)
	}
	return read
}
